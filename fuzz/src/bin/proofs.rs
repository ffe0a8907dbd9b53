#![no_main]

use std::cell::Cell;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // The limit on work allows a few seconds, which would leave the fuzzer few runs.
    let looks = Cell::new(0);
    if let Ok(proof) = inarow_proof::Proof::read(data) {
        _ = proof.verify_unless(&|| looks.replace(looks.get() + 1) > 20);
    }
});
