//! Turns a socket's frames into messages.

use axum::extract::ws::{Message, WebSocket};
use meowdoku_save::{
    say,
    wire::{ClientMessage, ErrorCode, Problem, Undecodable, Understands},
};

use crate::{app::App, connection::FrameWriter};

/// Why a conversation is over.
pub(super) enum End {
    /// The other end has closed the socket.
    Gone,
    Refused(Problem),
}

impl From<Problem> for End {
    fn from(problem: Problem) -> Self {
        Self::Refused(problem)
    }
}

/// The next message, or `None` for a frame that needs no answer.
pub(super) async fn next(
    app: &App,
    writer: &FrameWriter,
    socket: &mut WebSocket,
    client: Understands,
) -> Result<Option<Result<ClientMessage, Undecodable>>, End> {
    let received = socket.recv().await.ok_or(End::Gone)?;
    writer.heard();
    match received {
        Ok(Message::Close(close)) => {
            writer.answer_close(close.map(|close| close.code));
            Ok(None)
        }
        Ok(_) if writer.is_closing() => Ok(None),
        Ok(Message::Text(text)) => Ok(Some(ClientMessage::decode_for(&text, client))),
        Ok(Message::Binary(_)) => {
            let problem = Problem::new(
                ErrorCode::Malformed,
                say!("error.binary", "Messages are JSON text, not binary."),
            );
            Ok(Some(Err(Undecodable { problem, id: None })))
        }
        Ok(Message::Ping(_) | Message::Pong(_)) => Ok(None),
        Err(error) => Err(match error.into_inner().downcast_ref() {
            Some(tungstenite::Error::Capacity(_)) => {
                let message = say!(
                    "error.long-message",
                    "A message may hold at most {limit} bytes.",
                    limit = app.limits.max_message_bytes
                );
                Problem::new(ErrorCode::TooLarge, message).into()
            }
            Some(tungstenite::Error::Utf8(_)) => Problem::new(
                ErrorCode::Malformed,
                say!("error.not-utf-8", "The message is not UTF-8."),
            )
            .into(),
            _ => End::Gone,
        }),
    }
}
