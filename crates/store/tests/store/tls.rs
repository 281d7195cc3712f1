//! TLS with a private certificate authority and a client certificate.

use std::process::Command;

use meowdoku_store::Store;
use tempfile::TempDir;

use crate::conformance;
use crate::redis_process::{PASSWORD, RedisProcess, free_port};

/// An authority, and one certificate from it for 127.0.0.1 that serves both ends.
pub struct Certificates(TempDir);

impl Certificates {
    pub fn new() -> Self {
        let dir = tempfile::tempdir().unwrap();
        let new = "req -x509 -days 1 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256";
        for rest in [
            "-subj /CN=authority -keyout ca.key -out ca.pem",
            "-subj /CN=redis -keyout key.pem -out cert.pem -CA ca.pem -CAkey ca.key \
             -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE",
        ] {
            let mut openssl = Command::new("openssl");
            openssl.args(new.split(' ')).args(rest.split_whitespace());
            let output = openssl
                .current_dir(&dir)
                .output()
                .expect("openssl is not installed");
            assert!(output.status.success(), "{output:?}");
        }
        Self(dir)
    }

    pub fn config(&self) -> String {
        let (dir, port) = (self.0.path().display(), free_port());
        format!(
            "tls-port {port}\ntls-ca-cert-file {dir}/ca.pem\ntls-cert-file {dir}/cert.pem\ntls-key-file {dir}/key.pem\n"
        )
    }

    pub fn options(&self) -> String {
        let dir = self.0.path().display();
        format!("ca={dir}/ca.pem&cert={dir}/cert.pem&key={dir}/key.pem")
    }
}

pub fn tls_port(redis: &RedisProcess) -> u16 {
    redis.run::<(String, u16)>("CONFIG GET tls-port").1
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn conforms_and_trusts_only_the_authority_named() {
    let certificates = Certificates::new();
    let redis = RedisProcess::start_with(|| certificates.config()).await;
    let url = format!("rediss://:{PASSWORD}@127.0.0.1:{}", tls_port(&redis));
    conformance::check_url(&format!("{url}?{}", certificates.options())).await;

    let strangers = Certificates::new();
    let error = Store::open_redis(&format!("{url}?{}", strangers.options()))
        .await
        .unwrap_err();
    assert!(error.to_string().contains("certificate"), "{error}");
}
