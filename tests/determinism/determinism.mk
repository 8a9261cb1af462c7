# Pinned hashes, which must hold under either compiler, either kernel, and glibc without its FMA code.

.PHONY: test-pins pins
SUITES += test-pins

PINS := tests/determinism/pins
check_pins = @$(2) $(PINS).sh $(1) | diff $(PINS).txt - && echo "The pinned hashes hold: $(3)"

test-pins: $(BUILD)/glacis
	@+$(AGAIN) BUILD=$(BUILD)/clang CC=clang $(BUILD)/clang/glacis
	$(call check_pins,$<,,$(CC))
	$(call check_pins,$<,GLACIS_SIMD=off,scalar kernels)
	$(call check_pins,$<,GLIBC_TUNABLES=$(WITHOUT_FMA),glibc without FMA)
	$(call check_pins,$(BUILD)/clang/glacis,,clang)

WITHOUT_FMA := glibc.cpu.hwcaps=-AVX2,-FMA,-FMA4

pins: $(BUILD)/glacis
	$(PINS).sh $< >$(PINS).txt

$(BUILD)/tests/determinism/test_allocation: \
    private PROJECT_LIBS += -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=posix_memalign
