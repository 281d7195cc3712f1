//! Routes that move a browser between saves, which takes a cookie, and the download.

use std::sync::Arc;

use axum::{
    Extension, Json,
    extract::State,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};
use meowdoku_save::{
    Draft, Key, Pass, Proof, Sender, ShortCode, bad_key, say,
    wire::{ErrorCode, Join, Joined, Problem},
};
use meowdoku_store::DocumentId;

use super::{Failure, body::Body, cookie, device_name};
use crate::{
    address::Address, app::App, cached_save::CachedSave, group::Groups, problems::store_failed,
    system::random,
};

/// Safe to repeat: if the answer is lost, the browser still has its old cookie, and gets the same new one.
pub(super) async fn join(
    Extension(groups): Extension<Arc<Groups>>,
    address: Address,
    headers: HeaderMap,
    Body(join): Body<Join>,
) -> Result<Response, Failure> {
    let app = &groups.app;
    let typed = join.key.rsplit('=').next().unwrap_or_default();
    let typed: String = typed.split_whitespace().collect();
    let short_code = ShortCode::parse(&typed).is_some();
    let attempt = try_to_join(&groups, address, &headers, &typed, &join);
    Ok(app
        .throttle
        .guess(&app.store, address, short_code, attempt)
        .await?)
}

async fn try_to_join(
    groups: &Arc<Groups>,
    address: Address,
    headers: &HeaderMap,
    typed: &str,
    join: &Join,
) -> Result<Response, Problem> {
    let app = &groups.app;
    let (id, proof) = look_up(app, typed).await?;
    let mut cached = CachedSave::open(app, id).await?;
    let old_cookie = cookie::read(headers);
    let now = app.store.now();
    if old_cookie
        .is_some_and(|key| key.save() == id.0 && cached.save.role(&Pass::cookie(key)).is_ok())
    {
        if !cached.save.accepts(proof, now) {
            let why = say!(
                "error.bad-key-own",
                "This browser is already in that save, but that code or link does not work. It is mistyped, replaced or used up."
            );
            return Err(Problem::new(ErrorCode::BadKey, why));
        }
        return Ok(Json(Joined {
            already: true,
            ..Joined::default()
        })
        .into_response());
    }

    let key = old_cookie.map_or_else(|| Key::new(id.0, random()), |old| proof.cookie(id.0, old));
    let (pass, device_name) = (Pass::cookie(key), device_name::of(headers));
    let sender = Sender {
        pass: &pass,
        device_name: &device_name,
        now,
    };
    // A wrong key costs no more than this.
    cached
        .dry_run(app, |draft| draft.join(sender, proof, None))
        .await?;
    let own = match old_cookie {
        Some(key) => whole_save(app, key)
            .await?
            .map(|own| (own, Pass::cookie(key))),
        None => None,
    };
    let change =
        |draft: &mut Draft| draft.join(sender, proof, own.as_ref().map(|(own, _)| &own.save));
    let mut joined = cached.dry_run(app, change).await?;
    joined.leaving = own
        .as_ref()
        .map(|(own, pass)| own.save.left_by(pass))
        .unwrap_or_default();
    if !join.confirm {
        return Ok(Json(joined).into_response());
    }
    cached.author = Some(address);
    cached.transact(app, change).await?;
    if let Some((mut own, pass)) = own {
        let sender = Sender {
            pass: &pass,
            ..sender
        };
        let leave = |draft: &mut Draft| {
            draft.hand_groups_to(&cached.save)?;
            draft.leave_behind(sender)
        };
        own.transact(app, leave).await?;
        groups.deliver_soon(own.id());
        groups.deliver_soon(id);
    }
    Ok((
        cookie::set(&app.site.page(headers), key),
        Json(Joined {
            joined: true,
            ..joined
        }),
    )
        .into_response())
}

/// Finds the save that a key, a whole link or a short code is for.
async fn look_up(app: &App, typed: &str) -> Result<(DocumentId, Proof), Problem> {
    let Some(code) = ShortCode::parse(typed) else {
        let key: Key = typed.parse().map_err(|_| bad_key())?;
        return Ok((DocumentId(key.save()), key.into()));
    };
    let ticket = app
        .store
        .ticket(&code.digest().to_string())
        .await
        .map_err(store_failed)?;
    let id = ticket
        .and_then(|id| id[..].try_into().ok())
        .ok_or_else(bad_key)?;
    Ok((DocumentId(id), code.into()))
}

/// All of the save that a cookie opens, if it opens one.
async fn whole_save(app: &App, key: Key) -> Result<Option<CachedSave>, Problem> {
    let mut cached = CachedSave::open(app, DocumentId(key.save())).await?;
    if cached.save.role(&Pass::cookie(key)).is_err() {
        return Ok(None);
    }
    cached.read_all(app).await?;
    Ok(Some(cached))
}

/// A cookie that still opens a stored save is kept, since it may be the only way back in.
pub(super) async fn leave(
    State(app): State<Arc<App>>,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    if let Some(key) = cookie::read(&headers) {
        let save = CachedSave::open(&app, DocumentId(key.save())).await?.save;
        if !save.is_stored() || save.role(&Pass::cookie(key)).is_err() {
            let cleared = cookie::clear(&app.site.page(&headers));
            return Ok((StatusCode::NO_CONTENT, cleared).into_response());
        }
    }
    Ok(StatusCode::NO_CONTENT.into_response())
}

pub(super) async fn download(
    State(app): State<Arc<App>>,
    address: Address,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    app.throttle.job(address)?;
    let key = cookie::read(&headers).ok_or_else(|| {
        Problem::new(
            ErrorCode::UnknownSave,
            say!("error.no-save", "This browser has no save."),
        )
    })?;
    let pass = Pass::cookie(key);
    let mut cached = CachedSave::open(&app, DocumentId(key.save())).await?;
    cached.save.role(&pass)?;
    cached.read_all(&app).await?;
    let attachment = [(
        header::CONTENT_DISPOSITION,
        "attachment; filename=\"meowdoku-save.json\"",
    )];
    let write = move || {
        cached
            .save
            .download(&pass)
            .map(|download| (attachment, Json(download)).into_response())
    };
    Ok(app.workers.for_request(write).await??)
}
