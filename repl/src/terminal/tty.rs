//! What only Unix terminals can be asked for. Elsewhere the session does without.

#[cfg(not(unix))]
pub use elsewhere::*;
#[cfg(unix)]
pub use unix::*;

#[cfg(unix)]
mod unix {
    use std::io::{stdin, stdout};
    use std::time::Duration;

    use rustix::event::{PollFd, PollFlags, poll};
    use rustix::termios::{self, LocalModes, OptionalActions, SpecialCodeIndex, Termios};

    /// While it lives, keys that come between prompts wait unseen, so they never land in a picture.
    pub struct Quiet(Termios);

    impl Quiet {
        pub fn start() -> Option<Quiet> {
            let usual = termios::tcgetattr(stdin()).ok()?;
            let mut quiet = usual.clone();
            quiet.local_modes -= LocalModes::ECHO | LocalModes::ICANON;
            // Otherwise Ctrl-C would throw away the end of an escape sequence on its way out.
            quiet.local_modes |= LocalModes::NOFLSH;
            (quiet.special_codes[SpecialCodeIndex::VMIN], quiet.special_codes[SpecialCodeIndex::VTIME]) = (1, 0);
            termios::tcsetattr(stdin(), OptionalActions::Now, &quiet).ok().map(|()| Quiet(usual))
        }
    }

    impl Drop for Quiet {
        fn drop(&mut self) {
            let _ = termios::tcsetattr(stdin(), OptionalActions::Now, &self.0);
        }
    }

    pub fn has_input(within: Duration) -> bool {
        poll(&mut [PollFd::new(&stdin(), PollFlags::IN)], within.try_into().ok().as_ref()).is_ok_and(|ready| ready > 0)
    }

    /// Past the buffer of `stdin`, which the line editor does not read.
    pub fn read_byte() -> Option<u8> {
        let mut byte = [0];
        (rustix::io::read(stdin(), &mut byte).ok()? == 1).then_some(byte[0])
    }

    /// The pixels of one character.
    pub fn cell() -> Option<[usize; 2]> {
        let size = termios::tcgetwinsize(stdout()).ok()?;
        let cell = [size.ws_xpixel.checked_div(size.ws_col)?, size.ws_ypixel.checked_div(size.ws_row)?];
        (!cell.contains(&0)).then_some(cell.map(usize::from))
    }
}

#[cfg(not(unix))]
mod elsewhere {
    pub struct Quiet;

    impl Quiet {
        pub fn start() -> Option<Quiet> {
            None
        }
    }

    pub fn has_input(within: std::time::Duration) -> bool {
        std::thread::sleep(within);
        false
    }

    pub fn read_byte() -> Option<u8> {
        None
    }

    pub fn cell() -> Option<[usize; 2]> {
        None
    }
}
