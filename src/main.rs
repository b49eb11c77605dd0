fn main() -> std::process::ExitCode {
    fairground::main()
}
