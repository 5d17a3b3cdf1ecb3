#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    // A scenario can name other files, and the fuzzer has no business outside its own folder.
    if !["\"/", "'/", "..", "\\"].iter().any(|way_out| text.contains(way_out)) {
        pointlab::robustness::scenario(text);
    }
});
