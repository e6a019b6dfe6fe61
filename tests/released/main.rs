//! A program written against a release. It stays as it was written, layout and all.

#[rustfmt::skip]
#[allow(clippy::all)]
mod compat;

fn main() {
    compat::main().unwrap();
}
