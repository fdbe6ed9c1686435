GAME ?= scripts/menu

.PHONY: run test test-window bench docs assets deps

run: deps
	cargo run -- run $(GAME) --root scripts

test: deps
	cargo test

# Drives a real window with real key and mouse events, on a virtual X display.
test-window:
	@sh .ci/install-packages window
	cargo test --test binary -- --ignored --test-threads 1

bench: deps
	for game in chase motorbike circuits maze viewer; do \
	    cargo run --release -- bench scripts/$$game --frames 18000 --random-input || exit; \
	done
	cargo bench

docs:
	cargo run -- api --markdown > docs/reference.md

assets:
	python3 assets/source/make.py

deps:
	@sh .ci/install-packages
