//! Sixfold's binary.

fn main() -> std::process::ExitCode {
    sixfold::run::main()
}
