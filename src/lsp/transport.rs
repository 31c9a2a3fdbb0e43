//! Messages in. lsp-server's own reader ends at the first bad one and trusts any length, so the
//! framing is read here.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{self, Receiver};

use lsp_server::{ErrorCode, Message};
use serde_json::json;

use crate::base::source::limits::PARSED_BYTES;

const LONGEST_HEADER: u64 = 4096;

/// Each message, or what is wrong with it, until the input ends.
pub(super) fn listen(
    mut input: impl BufRead + Send + 'static,
) -> Receiver<Result<Message, String>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        while next(&mut input).is_some_and(|message| sender.send(message).is_ok()) {}
    });
    receiver
}

fn next(input: &mut impl BufRead) -> Option<Result<Message, String>> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        input.take(LONGEST_HEADER).read_until(b'\n', &mut line).ok().filter(|read| *read > 0)?;
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        // After a message of the wrong length, the header has the rest of that one before it.
        if let Some((_, number)) = line.rsplit_once("content-length:") {
            length = number.trim().parse::<usize>().ok();
        } else if line.trim().is_empty() && length.is_some() {
            break;
        }
    }
    let Some(length) = length.filter(|length| *length <= PARSED_BYTES) else {
        return Some(Err("the message is too large".to_owned()));
    };
    let mut body = vec![0; length];
    input.read_exact(&mut body).ok()?;
    Some(serde_json::from_slice(&body).map_err(|fault| fault.to_string()))
}

/// The answer to what is no message has a null id, which lsp-server's type cannot hold.
pub(super) fn refuse(fault: &str, output: &mut impl Write) -> io::Result<()> {
    let body = json!({"jsonrpc": "2.0", "id": null, "error": {"code": ErrorCode::ParseError as i32, "message": fault}}).to_string();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}
