//! The fixed routes: the page's own files, and five calls. No route takes a path.

use std::io::{Cursor, Read};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use tiny_http::{Header, Method, Request};

use super::command::RenderCommand;
use super::guard::{Guard, Verdict};
use super::painter::Painter;
use super::protocol::{Files, Frame, Order, Purpose, Refusal, Turn, to_json};
use super::subject::Subject;
use crate::cli::args::DeviceChoice;

type Response = tiny_http::Response<Cursor<Vec<u8>>>;

const LONGEST_BODY: u64 = 1 << 20;
const BYTES: &str = "application/octet-stream";
const JSON: &str = "application/json";
const TEXT: &str = "text/plain; charset=utf-8";

/// On every response. Nothing but the page's own files may run or load, and the token in its address
/// goes to no other site and into no cache.
const HEADERS: [(&str, &str); 6] = [
    (
        "Content-Security-Policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
    ),
    ("Referrer-Policy", "no-referrer"),
    ("Cache-Control", "no-store"),
    ("X-Content-Type-Options", "nosniff"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("Cross-Origin-Opener-Policy", "same-origin"),
];

macro_rules! modules {
    ($($name:literal)*) => { &[$((concat!($name, ".js"), include_str!(concat!("page/", $name, ".js")))),*] };
}

const MODULES: &[(&str, &str)] = modules!(
    "dom" "editors" "flat" "gestures" "lit" "main" "messages" "options" "outputs" "params" "pixels" "readout" "render"
    "server" "shaders" "state" "turns"
);

pub struct Site {
    pub guard: Guard,
    pub subject: Subject,
    pub painter: Painter,
    pub choice: DeviceChoice,
}

#[derive(Deserialize)]
struct ScriptCall {
    known: u64,
}

#[derive(Deserialize)]
struct FrameCall {
    #[serde(flatten)]
    turn: Turn,
    order: Order,
    purpose: Purpose,
}

#[derive(Deserialize)]
struct ValueCall {
    #[serde(flatten)]
    turn: Turn,
    order: Order,
    pixel: [usize; 2],
}

impl Site {
    pub fn answer(&self, mut request: Request) {
        let response = match (self.guard.judge(&request), request.method()) {
            (Verdict::Refuse(reason), _) => reply(TEXT, reason).with_status_code(403),
            (Verdict::Redirect(path), _) => {
                reply(TEXT, "").with_status_code(303).with_header(header("Location", &path))
            }
            (Verdict::Admit(route), Method::Get | Method::Head) => file(route).unwrap_or_else(not_found),
            (Verdict::Admit(route), Method::Post) => {
                let route = route.to_owned();
                self.call(&route, &mut request).unwrap_or_else(refuse)
            }
            (Verdict::Admit(_), _) => not_found(),
        };
        // The page may have been closed.
        let _ = request.respond(response);
    }

    fn call(&self, route: &str, request: &mut Request) -> Result<Response, Refusal> {
        let Site { subject, painter, .. } = self;
        let scene = |order: &Order| subject.version(&order.settings)?.scene(&order.settings);
        Ok(match route {
            "script" => reply(JSON, to_json(&subject.revision_after(body::<ScriptCall>(request)?.known))),
            "frame" => {
                let FrameCall { turn, order, purpose } = body(request)?;
                let progress = painter.begin(turn)?;
                let frame = match scene(&order).and_then(|scene| painter.frame(&scene, &order, purpose, &progress)) {
                    Err(Refusal::Faults(messages)) => Frame { messages, ..Frame::default() },
                    outcome => outcome?,
                };
                reply(BYTES, frame.to_bytes())
            }
            "value" => {
                let ValueCall { turn, order, pixel } = body(request)?;
                let progress = painter.begin(turn)?;
                reply(JSON, to_json(&painter.value(&scene(&order)?, &order, pixel, &progress)?))
            }
            "command" | "download" => {
                let files: Files = body(request)?;
                let version = subject.version(&files.settings)?;
                let command = RenderCommand::new(&version, self.choice, &files)?;
                if route == "command" { reply(TEXT, command.line()) } else { reply(BYTES, command.run()?) }
            }
            _ => not_found(),
        })
    }
}

fn file(route: &str) -> Option<Response> {
    Some(match route {
        "" => reply("text/html; charset=utf-8", include_str!("page/index.html")),
        "style.css" => reply("text/css; charset=utf-8", include_str!("page/style.css")),
        "icon.svg" => reply("image/svg+xml", include_str!("page/icon.svg")),
        _ => reply("text/javascript; charset=utf-8", MODULES.iter().find(|(name, _)| *name == route)?.1),
    })
}

fn body<T: DeserializeOwned>(request: &mut Request) -> Result<T, Refusal> {
    let invalid = |error: &dyn std::fmt::Display| Refusal::Invalid(format!("the request is not understood: {error}"));
    let mut bytes = Vec::new();
    request.as_reader().take(LONGEST_BODY).read_to_end(&mut bytes).map_err(|error| invalid(&error))?;
    serde_json::from_slice(&bytes).map_err(|error| invalid(&error))
}

fn refuse(refusal: Refusal) -> Response {
    let (status, reason) = match refusal {
        Refusal::Invalid(reason) => (400, reason),
        Refusal::Overtaken => (409, "the script or its settings have changed since this was asked for".into()),
        Refusal::Faults(messages) => {
            (422, messages.iter().map(|fault| format!("{}\n{}", fault.message, fault.excerpt)).collect())
        }
    };
    reply(TEXT, reason).with_status_code(status)
}

fn not_found() -> Response {
    reply(TEXT, "there is nothing here").with_status_code(404)
}

fn reply(kind: &str, body: impl Into<Vec<u8>>) -> Response {
    // Chunks would only slow a large picture down.
    let response =
        Response::from_data(body).with_chunked_threshold(usize::MAX).with_header(header("Content-Type", kind));
    HEADERS.iter().fold(response, |response, (name, value)| response.with_header(header(name, value)))
}

fn header(name: &str, value: &str) -> Header {
    Header::from_bytes(name, value).expect("the server's own headers are ASCII")
}
