fn main() -> std::process::ExitCode {
    pointlab::command_line()
}
