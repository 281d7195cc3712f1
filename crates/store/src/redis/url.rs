//! Reading a Redis URL. No error quotes the URL, since any part of a mistyped one may be a password.

use std::fmt;

use percent_encoding::percent_decode_str;
use redis::{ClientTlsConfig, TlsCertificates};

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Address {
    pub host: String,
    pub port: u16,
}

#[derive(Clone, Default)]
pub(super) struct Login {
    pub username: Option<String>,
    pub password: Option<String>,
}

pub(super) enum Mode {
    Single,
    Sentinel { name: String, login: Login },
    Cluster,
}

pub(super) struct RedisUrl {
    pub mode: Mode,
    /// The server, the sentinels, or some of the cluster's servers. Never empty.
    pub seeds: Vec<Address>,
    pub login: Login,
    pub database: u32,
    pub tls: Option<TlsCertificates>,
}

const SCHEMES: &str =
    "it must begin with redis://, redis+sentinel:// or redis+cluster:// (rediss for TLS)";
const OPTIONS: &str = "its options are ca, cert and key with TLS, and sentinel_username and sentinel_password with Sentinel";

impl RedisUrl {
    pub fn parse(url: &str) -> Result<Self, String> {
        let (scheme, rest) = url.trim().split_once("://").ok_or(SCHEMES)?;
        let (transport, kind) = scheme.split_once('+').unwrap_or((scheme, ""));
        let (authority, rest) = rest.split_at(rest.find(['/', '?']).unwrap_or(rest.len()));
        if rest.contains('@') || url.contains('#') {
            return Err("write / ? # and @ in a password or path as %2F %3F %23 and %40".into());
        }
        let (login, hosts) = authority.rsplit_once('@').unwrap_or(("", authority));
        let (path, query) = rest.split_once('?').unwrap_or((rest, ""));
        let mut path = path.split('/').filter(|segment| !segment.is_empty());
        let mut options = Options::parse(query)?;

        let (mode, default_port) = match kind {
            "" if hosts.contains(',') => {
                return Err("several hosts need redis+sentinel:// or redis+cluster://".into());
            }
            "" => (Mode::Single, 6379),
            "cluster" => (Mode::Cluster, 6379),
            "sentinel" => {
                let name = path
                    .next()
                    .ok_or("add the primary's name after the sentinels, as in /mymaster")?;
                let login = Login {
                    username: options.take("sentinel_username"),
                    password: options.take("sentinel_password"),
                };
                (
                    Mode::Sentinel {
                        name: decode(name)?,
                        login,
                    },
                    26379,
                )
            }
            _ => return Err(SCHEMES.into()),
        };
        let database = match (path.next().unwrap_or("0").parse(), path.next()) {
            (Ok(1..), None) if matches!(mode, Mode::Cluster) => {
                return Err("a cluster has only database 0".into());
            }
            (Ok(database), None) => database,
            _ => return Err("the path must end in a database number".into()),
        };
        let tls = match transport {
            "redis" => None,
            "rediss" => Some(options.certificates()?),
            _ => return Err(SCHEMES.into()),
        };
        if !options.0.is_empty() {
            return Err(OPTIONS.into());
        }
        let seeds = hosts
            .split(',')
            .map(|host| Address::parse(host, default_port));
        Ok(Self {
            mode,
            seeds: seeds
                .collect::<Option<_>>()
                .ok_or("a host or port is missing or malformed")?,
            login: Login::parse(login)?,
            database,
            tls,
        })
    }

    pub fn is_cluster(&self) -> bool {
        matches!(self.mode, Mode::Cluster)
    }
}

impl fmt::Display for RedisUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seeds: Vec<_> = self.seeds.iter().map(Address::to_string).collect();
        let seeds = seeds.join(", ");
        match &self.mode {
            Mode::Single => write!(f, "Redis at {seeds}")?,
            Mode::Sentinel { name, .. } => {
                write!(f, "Redis \"{name}\" through Sentinel at {seeds}")?
            }
            Mode::Cluster => write!(f, "Redis Cluster at {seeds}")?,
        }
        if self.database != 0 {
            write!(f, ", database {}", self.database)?;
        }
        if self.tls.is_some() {
            write!(f, ", over TLS")?;
        }
        Ok(())
    }
}

impl Address {
    fn parse(text: &str, default_port: u16) -> Option<Self> {
        let (host, port) = match text.strip_prefix('[') {
            Some(bracketed) => bracketed.split_once(']')?,
            None => text.split_at(text.find(':').unwrap_or(text.len())),
        };
        let port = match port {
            "" => default_port,
            port => port.strip_prefix(':')?.parse().ok()?,
        };
        (!host.is_empty()).then(|| Self {
            host: host.into(),
            port,
        })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self { host, port } if host.contains(':') => write!(f, "[{host}]:{port}"),
            Self { host, port } => write!(f, "{host}:{port}"),
        }
    }
}

impl Login {
    fn parse(text: &str) -> Result<Self, String> {
        if text.is_empty() {
            return Ok(Self::default());
        }
        let (username, password) = text
            .split_once(':')
            .ok_or("write a login as :PASSWORD@ or USER:PASSWORD@")?;
        let given = |text: String| Some(text).filter(|text| !text.is_empty());
        Ok(Self {
            username: given(decode(username)?),
            password: given(decode(password)?),
        })
    }
}

struct Options<'a>(Vec<(&'a str, String)>);

impl<'a> Options<'a> {
    fn parse(query: &'a str) -> Result<Self, String> {
        let pairs = query
            .split('&')
            .filter(|pair| !pair.is_empty())
            .map(|pair| {
                let (name, value) = pair.split_once('=').ok_or(OPTIONS)?;
                Ok((name, decode(value)?))
            });
        pairs.collect::<Result<_, _>>().map(Self)
    }

    fn take(&mut self, name: &str) -> Option<String> {
        let index = self.0.iter().position(|option| option.0 == name)?;
        Some(self.0.remove(index).1)
    }

    fn take_file(&mut self, name: &str) -> Result<Option<Vec<u8>>, String> {
        let read = |path| match std::fs::read_to_string(&path) {
            Ok(pem) if pem.contains("-----BEGIN ") => Ok(pem.into_bytes()),
            Ok(_) => Err(format!("the {name} file {path} is not in PEM format")),
            Err(error) => Err(format!("cannot read the {name} file {path}: {error}")),
        };
        self.take(name).map(read).transpose()
    }

    fn certificates(&mut self) -> Result<TlsCertificates, String> {
        let client_tls = match (self.take_file("cert")?, self.take_file("key")?) {
            (Some(client_cert), Some(client_key)) => Some(ClientTlsConfig {
                client_cert,
                client_key,
            }),
            (None, None) => None,
            _ => return Err("the options cert and key go together".into()),
        };
        Ok(TlsCertificates {
            client_tls,
            root_cert: self.take_file("ca")?,
        })
    }
}

fn decode(text: &str) -> Result<String, String> {
    let decoded = percent_decode_str(text).decode_utf8();
    Ok(decoded
        .map_err(|_| "a percent escape is not UTF-8")?
        .into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_of_url_is_understood_and_described_without_its_password() {
        for (url, described) in [
            ("redis://cache", "Redis at cache:6379"),
            (
                "redis://:hunter2@[::1]:7000/3",
                "Redis at [::1]:7000, database 3",
            ),
            (
                "rediss://cat:hunter2@cache/",
                "Redis at cache:6379, over TLS",
            ),
            (
                "redis+sentinel://:hunter2@a,b:1/main/2?sentinel_password=hunter2",
                "Redis \"main\" through Sentinel at a:26379, b:1, database 2",
            ),
            (
                "rediss+cluster://a:1,b",
                "Redis Cluster at a:1, b:6379, over TLS",
            ),
        ] {
            assert_eq!(RedisUrl::parse(url).unwrap().to_string(), described);
        }
    }

    #[test]
    fn a_password_is_percent_decoded() {
        let login = RedisUrl::parse("redis://cat:a%2Fb:c@d@cache")
            .unwrap()
            .login;
        assert_eq!(login.username.unwrap(), "cat");
        assert_eq!(login.password.unwrap(), "a/b:c@d");
    }

    #[test]
    fn a_bad_url_is_refused_with_the_cause_and_without_its_password() {
        for (url, cause) in [
            ("hunter2", "must begin with"),
            ("http://:hunter2@cache", "must begin with"),
            ("redis://:hunter2", "host or port"),
            ("redis://cat:hunter2", "host or port"),
            ("redis://hunter2@cache", ":PASSWORD@"),
            ("redis://hunter2:1/x@cache", "%2F"),
            ("redis://a,b", "several hosts"),
            ("redis://cache/hunter2", "database number"),
            ("redis://cache?password=hunter2", "its options are"),
            ("redis://cache?ca=ca.pem", "its options are"),
            ("rediss://cache?ca=/no/such.pem", "cannot read the ca file"),
            ("redis+sentinel://:hunter2@a", "primary's name"),
            ("redis+cluster://a/1", "only database 0"),
        ] {
            let error = RedisUrl::parse(url).err().unwrap();
            assert!(
                error.contains(cause) && !error.contains("hunter2"),
                "{url}: {error}"
            );
        }
    }
}
