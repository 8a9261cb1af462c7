# The browser client. The server runs without it, so `viewer` only warns if Node.js or the packages
# cannot be had; the tests and linters insist.

.PHONY: viewer viewer-packages install-viewer test-viewer lint-viewer

RUN_PACKAGES += node
TEST_PACKAGES += node browser
INSTALLERS += install-viewer
SUITES += test-viewer
LINTERS += lint-viewer

VIEWER := tools/viewer
VIEWER_PAGE := $(BUILD)/viewer/index.html
NPM_CI := npm ci --ignore-scripts --no-audit --no-fund --loglevel=error --fetch-retries=1

# Each stamp says that an install finished. Bundling needs a few packages, and checking many more.
BUNDLER := $(VIEWER)/node_modules/.bundler
CHECKERS := $(VIEWER)/node_modules/.checkers

$(BUNDLER): $(VIEWER)/package-lock.json
	@cd $(VIEWER) && $(NPM_CI) --omit=dev >/dev/null
	@touch $@

$(CHECKERS): $(VIEWER)/package-lock.json
	@cd $(VIEWER) && $(NPM_CI) --include=dev >/dev/null
	@touch $(BUNDLER) $@

$(VIEWER_PAGE): $(call files,$(VIEWER)/src,*.*) $(VIEWER)/bundle.js $(VIEWER)/package-lock.json
	$(call say,JS) cd $(VIEWER) && node bundle.js "$(abspath $(@D))"

viewer-packages: $(BUNDLER)
	@:

viewer:
	@+if ! command -v npm >/dev/null; then \
	    echo "Building without the viewer: it needs Node.js and npm." >&2; \
	elif ! $(MAKE) --no-print-directory viewer-packages >/dev/null 2>&1; then \
	    echo "Building without the viewer: npm failed. 'make viewer-packages' shows why." >&2; \
	else \
	    $(MAKE) --no-print-directory --silent $(VIEWER_PAGE); \
	fi

install-viewer:
	if [ -e $(VIEWER_PAGE) ]; then install -D -m 644 -t "$(SHARE)/glacis/viewer" $(BUILD)/viewer/*; fi

test-viewer: $(BUILD)/glacis $(CHECKERS)
	@+$(MAKE) --no-print-directory --silent $(VIEWER_PAGE)
	cd $(VIEWER) && for file in tests/*.test.js; do \
	    GLACIS="$(abspath $<)" node --test-reporter=spec $$file || exit; done

lint-viewer: $(CHECKERS)
	cd $(VIEWER) && npx prettier --check --log-level=warn . && npx tsc && npx eslint .
