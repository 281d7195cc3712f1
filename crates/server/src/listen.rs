//! Accepts connections, and drains them when the node stops.

use std::{io, net::SocketAddr, pin::pin, sync::Arc, time::Duration};

use axum::Router;
use hyper::{Request, body::Incoming, server::conn::http1, service::Service as _};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::net::{TcpListener, TcpSocket, TcpStream};

use crate::{
    address::{Address, Peer, is_proxy},
    app::{App, Config},
    room, routes,
    socket::{Outlet, Writer},
};

/// What the kernel holds for a reader that has stalled. It would otherwise grow to megabytes of
/// stale frames, which the reader would have to get through before the newest.
const SEND_BUFFER_BYTES: u32 = 64 * 1024;
/// Room for every page to reconnect at once after a restart. The system may allow less.
const BACKLOG: u32 = 16 * 1024;
const MAX_REQUEST_HEAD_BYTES: usize = 32 * 1024;
const DRAIN_TIME: Duration = Duration::from_secs(5);

/// A node that is listening.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    app: Arc<App>,
}

impl Server {
    /// Starts to listen. Call it within a Tokio runtime.
    pub fn bind(address: SocketAddr, config: Config) -> io::Result<Self> {
        let socket = if address.is_ipv4() {
            TcpSocket::new_v4()?
        } else {
            TcpSocket::new_v6()?
        };
        // On Windows this option would let two servers share a port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.set_send_buffer_size(SEND_BUFFER_BYTES)?;
        socket.bind(address)?;
        let listener = socket.listen(BACKLOG)?;
        let address = listener.local_addr()?;
        Ok(Self {
            listener,
            address,
            app: Arc::new(App::new(config, address)?),
        })
    }

    /// The address that it is bound to.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Where other machines on the network reach it, if they can.
    pub fn network_address(&self) -> Option<SocketAddr> {
        self.app.site.network
    }

    /// Serves until `stop`. Then it commits what has arrived, tells pages to reconnect, and returns.
    pub async fn run(self, stop: impl Future<Output = ()>) {
        let Self { listener, app, .. } = self;
        tokio::select! {
            () = stop => {}
            _ = accept(listener, &app) => {}
            _ = room::watch(&app) => {}
        }
        app.stopping.cancel();
        app.connections.close();
        let drain = async {
            app.rooms.drain().await;
            app.connections.wait().await;
        };
        if tokio::time::timeout(DRAIN_TIME, drain).await.is_err() {
            tracing::info!(
                connections = app.connections.len(),
                "stopping without the slowest connections"
            );
        }
    }
}

async fn accept(listener: TcpListener, app: &Arc<App>) -> std::convert::Infallible {
    let router = routes::router(app);
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => {
                app.connections.spawn(serve(
                    stream,
                    Peer(peer.ip()),
                    router.clone(),
                    Arc::clone(app),
                ));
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
async fn serve(stream: TcpStream, peer: Peer, router: Router, app: Arc<App>) {
    let held = (!is_proxy(peer.0, &app.trusted_proxies))
        .then(|| app.throttle.connection(Address::of(peer.0)));
    // Without TCP_NODELAY a second quick frame waits 40 ms for the first one's acknowledgement.
    if matches!(held, Some(None)) || stream.set_nodelay(true).is_err() {
        return;
    }
    let (reader, writer) = stream.into_split();
    let outlet = Arc::new(Outlet::new(writer));
    let stream = tokio::io::join(reader, Writer(Arc::clone(&outlet)));
    let router = TowerToHyperService::new(router);
    let service = hyper::service::service_fn(|mut request: Request<Incoming>| {
        request.extensions_mut().insert(peer);
        request.extensions_mut().insert(Arc::clone(&outlet));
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
