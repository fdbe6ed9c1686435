GAME ?= scripts/menu
SEED ?= 1
BUILT = $(or $(CARGO_TARGET_DIR),target)/release/sandlot

.PHONY: run test test-window endurance bench dist docs assets deps

run: deps
	cargo run -- run $(GAME) --root scripts

test: deps
	cargo test

# Drives a real window with real key and mouse events, on a virtual X display.
test-window:
	@sh .ci/install-packages window
	cargo test --test binary -- --ignored --test-threads 1

# The long forms of the fuzzers, the awkward-argument tests and the soak: about an hour on two cores.
endurance: deps
	SANDLOT_ENDURANCE=$(SEED) cargo test --test binary -- --show-output fuzz awkward
	SANDLOT_ENDURANCE=$(SEED) cargo test --test soak

bench: deps
	for game in chase motorbike circuits maze viewer; do \
	    cargo run --release -- bench scripts/$$game --frames 18000 --seconds 60 --random-input --timeline --draw off || exit; \
	done
	cargo bench

# Without the headers of a window system SDL still builds, but can open no window; hence the last check.
dist:
	@sh .ci/install-packages dist
	CMAKE_POLICY_VERSION_MINIMUM=3.5 cargo build --release --features static-sdl
	$(BUILT) --version | grep -E '^video:.* (x11|wayland|cocoa|windows)' \
	    || { echo "SDL was built with no window driver: install the X11 or Wayland headers," \
	              "then run 'cargo clean --release -p sdl2-sys' and try again" >&2; exit 1; }
	mkdir -p dist
	cp $(BUILT) LICENSE-APACHE LICENSE-MIT dist/
	cp fonts/LICENSE dist/LICENSE-FONTS

docs:
	cargo run -- api --markdown > docs/reference.md

assets:
	python3 assets/source/make.py

deps:
	@sh .ci/install-packages
