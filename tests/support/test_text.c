#include <string.h>

#include "support/memory.h"
#include "support/text.h"
#include "tests/harness/test.h"

TEST(text_that_could_forge_a_line_or_an_escape_is_not_plain)
{
    const char *const refused[] = {
        "a\nb",         "\033[2J",          "\x7f",     "\xc2\x9b", "\xe2\x80\xa8", "\xc0\xaf",
        "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xe2\x82", "\x80",
    };
    for (int i = 0; i < COUNT_OF(refused); i++) {
        char shown[16];
        assert_false(text_is_plain(refused[i], strlen(refused[i])));
        text_make_plain(shown, sizeof shown, refused[i], strlen(refused[i]));
        assert_true(text_is_plain(shown, strlen(shown)));
    }
    assert_true(text_is_plain("Zoë 戦車 🙂", strlen("Zoë 戦車 🙂")));
}

TEST(text_is_cut_between_characters)
{
    char shown[5];
    assert_string_equal(text_make_plain(shown, sizeof shown, "戦車", strlen("戦車")), "戦");
}

static const char *suggestion(const char *word)
{
    const char *const keys[] = {"armor", "mass", "material", "components"};
    near_miss search = {.word = word};
    for (int i = 0; i < COUNT_OF(keys); i++)
        near_miss_offer(&search, keys[i]);
    return search.best;
}

TEST(a_misspelling_suggests_the_nearest_word_and_nonsense_suggests_none)
{
    assert_string_equal(suggestion("armour_map"), "armor");
    assert_string_equal(suggestion("msas"), "mass");
    assert_string_equal(suggestion("COMPONENT"), "components");
    assert_null(suggestion("wheels"));
}
