PREFIX ?= /usr/local
RELEASE := .build/release/json-explorer
DEBUG := .build/debug/json-explorer
SWIFT_SOURCES := Package.swift Sources Tests Benchmarks Samples
PYTHON_TOOLS := .build/python-tools
ARCHIVE := json-explorer-$(shell uname -s | tr A-Z a-z)-$(shell uname -m)
INSTALLED := bin/json-explorer share/man/man1/json-explorer.1 share/bash-completion/completions/json-explorer \
	share/zsh/site-functions/_json-explorer share/json-explorer/tour.explore

.PHONY: run test build setup lint availability portability format embed docs bench soak fuzz install uninstall dist clean

# Plays the tour, and leaves the prompt open when there is a terminal. Optimising would triple the wait.
run: setup
	@[ -x $(DEBUG) ] || echo 'Building without optimisation, in about a minute. For large inputs, use `make install`.'
	swift build
	@$(DEBUG) --echo -f Samples/tour.explore $$([ -t 0 ] && [ -t 1 ] && echo -i)

test: setup
	@Scripts/install-packages strace git curl python3-jsonschema python3-yaml
	swift test -Xswiftc -warnings-as-errors

build: setup
	@[ -x $(RELEASE) ] || echo 'Optimising, which takes a few minutes the first time.'
	swift build -c release

setup:
	@Scripts/install-packages libedit-dev libcurl4-openssl-dev libyaml-dev
	@if [ "$$(uname -s)" = Darwin ] && command -v brew >/dev/null && ! brew list libyaml >/dev/null 2>&1; then \
		echo 'Installing with Homebrew: libyaml'; brew install libyaml; fi

lint: $(PYTHON_TOOLS)/bin/mypy
	swift format lint --strict --parallel --recursive $(SWIFT_SOURCES)
	shellcheck -x .ci/run Scripts/*.sh $$(grep -l '^#!/bin/sh' Scripts/*)
	$(PYTHON_TOOLS)/bin/ruff check --no-cache Benchmarks Scripts
	$(PYTHON_TOOLS)/bin/mypy --strict --cache-dir .build/mypy Benchmarks Scripts

$(PYTHON_TOOLS)/bin/mypy:
	@Scripts/install-packages shellcheck python3-venv
	python3 -m venv $(PYTHON_TOOLS)
	$(PYTHON_TOOLS)/bin/pip install -q 'ruff>=0.6,<1' 'mypy>=1.11,<2'

availability: setup
	@[ -x $(DEBUG) ] || swift build
	Scripts/check-availability

portability: availability
	Scripts/check-oldest-swift

format:
	swift format --in-place --parallel --recursive $(SWIFT_SOURCES)

# Run after editing a template, a sample or a lesson.
embed:
	Scripts/embed templates > Sources/Explorer/Resources/EmbeddedTemplates.swift
	Scripts/embed lessons > Sources/Explorer/Resources/Embedded.swift

# Run after editing a command.
docs: setup
	swift build
	$(DEBUG) --generate markdown > docs/commands.md
	python3 Scripts/screenshot.py $(DEBUG) > docs/screenshot.svg

bench: build
	@Scripts/install-packages g++ jq libsimdjson-dev python3
	python3 Benchmarks/bench.py

soak: setup
	DIFFERENTIAL_CASES=$(or $(CASES),1000000) swift test -Xswiftc -warnings-as-errors --filter weAgreeWith

fuzz: setup
	Scripts/fuzz $(or $(SECONDS_EACH),180) $(PARSERS)

install: build
	mkdir -p $(foreach file,$(INSTALLED),'$(DESTDIR)$(PREFIX)/$(dir $(file))')
	install -m 755 $(RELEASE) '$(DESTDIR)$(PREFIX)/bin/json-explorer'
	install -m 644 Samples/tour.explore '$(DESTDIR)$(PREFIX)/share/json-explorer/tour.explore'
	$(RELEASE) --generate man > '$(DESTDIR)$(PREFIX)/share/man/man1/json-explorer.1'
	$(RELEASE) --generate bash > '$(DESTDIR)$(PREFIX)/share/bash-completion/completions/json-explorer'
	$(RELEASE) --generate zsh > '$(DESTDIR)$(PREFIX)/share/zsh/site-functions/_json-explorer'

uninstall:
	rm -f $(foreach file,$(INSTALLED),'$(DESTDIR)$(PREFIX)/$(file)')
	-rmdir '$(DESTDIR)$(PREFIX)/share/json-explorer'

dist:
	rm -rf dist
	$(MAKE) install DESTDIR= PREFIX=dist/$(ARCHIVE)
	cp -R README.md docs dist/$(ARCHIVE)
	tar -czf dist/$(ARCHIVE).tar.gz -C dist $(ARCHIVE)

clean:
	rm -rf .build dist
