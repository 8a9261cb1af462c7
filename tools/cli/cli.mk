# Lists tools/cli/commands/*.c for main.c: replay_info.c defines REPLAY_INFO_COMMAND.

COMMAND_NAMES := $(basename $(notdir $(call files,tools/cli/commands,*.c)))
PROJECT_CPPFLAGS += -I$(BUILD)/generated

$(BUILD)/generated/commands.inc: $(wildcard tools/cli/commands)
	@mkdir -p $(@D)
	@for name in $(COMMAND_NAMES); do echo "COMMAND($$name)"; done | tr a-z A-Z >$@

$(call objects,tools/cli/main.c) tidy/tools/cli/main.c: $(BUILD)/generated/commands.inc
