//! A TCP connection from its accept to its close, with all that writes to it.
//!
//! It has two writers: [`FrameWriter`] for our messages, and [`LibraryWriter`] for what the HTTP and
//! websocket libraries send. They share one lock, so frames never interleave and none follows a Close.

mod frame;
mod writer;

use std::{
    io,
    net::{IpAddr, SocketAddr},
    pin::pin,
    sync::Arc,
    time::Duration,
};

use axum::Router;
use hyper::{Request, body::Incoming, server::conn::http1, service::Service as _};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::net::{TcpListener, TcpSocket, TcpStream};

use self::writer::LibraryWriter;
pub(crate) use self::{
    frame::{EncodedAnswer, Frame},
    writer::FrameWriter,
};
use crate::{
    address::{Address, is_proxy},
    app::App,
};

/// What the kernel holds for a reader that has stalled. It would otherwise grow to megabytes of
/// stale frames, which the reader would have to get through before the newest.
const SEND_BUFFER_BYTES: u32 = 64 * 1024;
/// Room for every page to reconnect at once after a restart. The system may allow less.
const BACKLOG: u32 = 16 * 1024;
const MAX_REQUEST_HEAD_BYTES: usize = 32 * 1024;

pub(crate) fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() {
        TcpSocket::new_v4()?
    } else {
        TcpSocket::new_v6()?
    };
    // On Windows this option would let two servers share a port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.set_send_buffer_size(SEND_BUFFER_BYTES)?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

pub(crate) async fn accept(
    listener: TcpListener,
    router: Router,
    app: &Arc<App>,
) -> std::convert::Infallible {
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => {
                app.connections
                    .spawn(serve(stream, peer.ip(), router.clone(), Arc::clone(app)));
            }
            Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection; is the open-file limit too low?");
                tokio::time::sleep(Duration::from_millis(250)).await;
            }
        }
    }
}

/// Serves one connection until it closes or becomes a socket.
async fn serve(stream: TcpStream, peer: IpAddr, router: Router, app: Arc<App>) {
    let held =
        (!is_proxy(peer, &app.trusted_proxies)).then(|| app.throttle.connection(Address::of(peer)));
    // Without TCP_NODELAY a second quick frame waits 40 ms for the first one's acknowledgement.
    if matches!(held, Some(None)) || stream.set_nodelay(true).is_err() {
        return;
    }
    let (reader, writer) = stream.into_split();
    let writer = Arc::new(FrameWriter::new(writer));
    let stream = tokio::io::join(reader, LibraryWriter(Arc::clone(&writer)));
    let router = TowerToHyperService::new(router);
    let service = hyper::service::service_fn(|mut request: Request<Incoming>| {
        let address = Address::behind(peer, request.headers(), &app.trusted_proxies);
        request.extensions_mut().insert(address);
        request.extensions_mut().insert(Arc::clone(&writer));
        router.call(request)
    });
    let mut builder = http1::Builder::new();
    builder
        .timer(TokioTimer::new())
        .header_read_timeout(app.limits.request_time())
        .max_buf_size(MAX_REQUEST_HEAD_BYTES);
    let mut connection = pin!(
        builder
            .serve_connection(TokioIo::new(stream), service)
            .with_upgrades()
    );
    // A connection that fails is its client's affair.
    if app
        .stopping
        .run_until_cancelled(connection.as_mut())
        .await
        .is_none()
    {
        connection.as_mut().graceful_shutdown();
        let _ = connection.await;
    }
}
