//! The `texloom` command.

mod cli;

fn main() -> std::process::ExitCode {
    // Mesa's layer for choosing a GPU connects to the display, and complains where there is none.
    if std::env::var_os("MESA_VK_DEVICE_SELECT").is_none() {
        #[allow(unsafe_code, reason = "no other thread exists yet, so nothing can be reading the environment")]
        unsafe {
            std::env::set_var("NODEVICE_SELECT", "1")
        };
    }
    cli::main()
}
