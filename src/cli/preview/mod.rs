//! `preview`: a page in the browser that follows a script.
//!
//! The page keeps the settings and sends them with each request, so tabs are independent. The server
//! keeps the last version of the script that compiled, and renders it on the same engines as `render`.

mod command;
mod guard;
mod job;
mod pace;
mod painter;
mod protocol;
mod routes;
mod scene;
mod subject;

use std::io::{self, IsTerminal, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use socket2::{Domain, Socket, Type};
use texloom::FileLoader;
use texloom::render::Device;

use super::args::{DeviceChoice, MessageFormat, Preview, Scripts};
use super::follow::Follower;
use super::messages::{self, Messages};
use super::{Failure, devices, script};
use guard::Guard;
use painter::Painter;
use routes::Site;
use subject::Subject;

pub fn run(options: &Preview, messages: Messages) -> Result<(), Failure> {
    let scripts = one_script(&options.scripts)?;
    let mut read_at = SystemTime::now();
    let subject = Subject::new(scripts.clone());
    let mut reading = subject.reload();
    if reading.is_sound() && !scripts.settings.is_empty() {
        // A script can be mended while it is shown, but a `--set` cannot.
        script::compile_one(&scripts, messages)?;
    } else {
        reading.report(messages);
    }

    let device = devices::open(options.device, messages)?;
    let mut follower = Follower::new()?.hasty();
    let server = Server::start(subject, device, options.device, options.port)?;
    messages::result(server.url())?;
    if io::stderr().is_terminal() && messages.0 == MessageFormat::Human {
        let _ = writeln!(io::stderr(), "The page at this address follows the script. Ctrl-C stops it.");
    }
    if !options.no_open
        && io::stdout().is_terminal()
        && let Err(error) = server.open_browser()
    {
        messages.warning(&format!("cannot start a browser: {error}; open the address yourself"));
    }
    loop {
        follower.wait(&reading.files, read_at)?;
        read_at = SystemTime::now();
        reading = server.site.subject.reload();
        reading.report(messages);
    }
}

/// What can be read only once, as standard input can, becomes a script given as text.
fn one_script(given: &Scripts) -> Result<Scripts, Failure> {
    let (mut scripts, path) = (given.clone(), script::only_path(given)?);
    let source = script::read(path, given, &mut FileLoader::default())?;
    if path.is_some_and(|path| path == "-" || !path.is_file()) {
        (scripts.paths, scripts.source) = (Vec::new(), Some(source.text.to_string()));
    }
    Ok(scripts)
}

/// Serves the page until it is dropped.
pub struct Server {
    http: Arc<tiny_http::Server>,
    site: Arc<Site>,
}

impl Server {
    /// Serves whatever text [`Server::show`] is given. It prints nothing.
    pub fn for_text(device: Device, choice: DeviceChoice) -> Result<Server, Failure> {
        Server::start(Subject::new(Scripts::default()), device, choice, 0)
    }

    /// Shows a script that may read below these folders, and the current one.
    pub fn show(&self, text: &str, allow: &[PathBuf]) {
        self.site.subject.replace(text, allow);
    }

    fn start(subject: Subject, device: Device, choice: DeviceChoice, port: u16) -> Result<Server, Failure> {
        let fault = |error: &dyn std::fmt::Display| Failure::Fault(format!("cannot listen on port {port}: {error}"));
        let listener = listen(port).map_err(|error| fault(&error))?;
        let guard = listener.local_addr().and_then(Guard::new).map_err(|error| fault(&error))?;
        let http = Arc::new(tiny_http::Server::from_listener(listener, None).map_err(|error| fault(&error))?);
        let site = Arc::new(Site { guard, subject, painter: Painter::new(device), choice });
        let server = Server { http: http.clone(), site: site.clone() };
        std::thread::spawn(move || {
            for request in http.incoming_requests() {
                let site = site.clone();
                // A request may wait for a save or a render. One that gets no thread is answered with an error.
                let _ = std::thread::Builder::new().spawn(move || site.answer(request));
            }
        });
        Ok(server)
    }

    /// The page's address, with its token.
    pub fn url(&self) -> String {
        self.site.guard.url()
    }

    /// Opens the page in the user's browser.
    pub fn open_browser(&self) -> io::Result<()> {
        open::that_detached(self.site.guard.ticket_url()?)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.http.unblock();
    }
}

/// A request that panics must not take the server with it.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Connections inherit the option that sends small writes at once, which saves up to 40 ms a reply.
fn listen(port: u16) -> io::Result<std::net::TcpListener> {
    let socket = Socket::new(Domain::IPV4, Type::STREAM, None)?;
    socket.set_tcp_nodelay(true)?;
    // As the standard library does. On Windows it would let another program take the port.
    socket.set_reuse_address(cfg!(unix))?;
    socket.bind(&SocketAddr::from((Ipv4Addr::LOCALHOST, port)).into())?;
    socket.listen(128)?;
    Ok(socket.into())
}
