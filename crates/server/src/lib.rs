//! The web and websocket server.
