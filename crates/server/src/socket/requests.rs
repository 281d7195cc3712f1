//! Answers requests. Each reads the store for itself, so it holds up no edit; the save's room
//! hears of its commit as it would of another node's.

use std::{sync::Arc, time::Duration};

use meowdoku_save::{
    Digest, Key, Lookup, PAIRING_MS, Right, ShortCode, say,
    wire::{Answer, ErrorCode, Problem, Request, Scope, SharedLink},
};
use meowdoku_store::DocumentId;

use super::group_requests::Asker;
use crate::{
    app::App,
    cached_save::CachedSave,
    connection::EncodedAnswer,
    group::Groups,
    problems::{store_failed, store_unavailable},
    room::{Place, Viewer},
    system::random,
};

/// About what a short code takes in the store. Each one stays until it expires, even if replaced.
const TICKET_BYTES: usize = 150;

pub(super) async fn answer(
    groups: &Arc<Groups>,
    place: &Place,
    request: Request,
) -> Result<EncodedAnswer, Problem> {
    let (app, viewer) = (&*groups.app, &*place.viewer);
    let mut cached = CachedSave::new(app, place.save());
    cached.must_exist = viewer.knows_stored();
    cached.author = Some(viewer.address);
    cached.read(app, Vec::new()).await?;
    cached.save.permit(&viewer.pass, &request)?;
    if request == Request::History {
        app.throttle.job(viewer.address)?;
        return place.history().answer(app, cached, viewer.pass).await;
    }
    // Askers take turns until the save has an index, so that only the first of them builds it.
    let mut turn = None;
    if request.right() == Right::LookBack && !cached.save.is_indexed() {
        turn = Some(place.history().turn().await);
        cached.read(app, Vec::new()).await?;
    }
    let _turn = turn.filter(|_| !cached.save.is_indexed());
    let only_looks = matches!(request, Request::PreviewGroup { .. });
    if request.right() == Right::Manage && !only_looks && !cached.save.is_stored() {
        app.throttle.new_save(viewer.address)?;
    }
    Ok(carry_out(groups, cached, viewer, request).await?.into())
}

async fn carry_out(
    groups: &Arc<Groups>,
    mut cached: CachedSave,
    viewer: &Viewer,
    request: Request,
) -> Result<Answer, Problem> {
    let (app, id) = (&*groups.app, cached.id());
    let sender = viewer.sender(app.store.now());
    let salt = Digest::of("salt", &random::<16>());
    let fresh = Key::new(id.0, random());
    let link = |kind, key: Key| app.site.link(&viewer.page, kind, key.expose());
    let done = |()| Answer::Done;
    let asker = |cached| Asker {
        app,
        groups,
        viewer,
        cached,
    };

    match request {
        Request::Share { scope } => Ok(Answer::Link(link(
            "watch",
            cached
                .transact(app, |draft| {
                    draft.share(sender, salt, scope.unwrap_or(Scope::All))
                })
                .await?,
        ))),
        Request::Invite { lasting } => Ok(Answer::Link(link(
            "invite",
            cached
                .transact(app, |draft| match lasting {
                    Some(lasting) => draft.invite_keeping_guests(sender, salt, lasting),
                    None => draft.invite(sender, salt),
                })
                .await?,
        ))),
        Request::StopSharing { scope } => cached
            .transact(app, |draft| draft.stop_sharing(sender, scope))
            .await
            .map(done),
        Request::EndInvitation => cached
            .transact(app, |draft| draft.end_invitation(sender))
            .await
            .map(done),
        Request::Delete => {
            cached.transact(app, |draft| draft.delete(sender)).await?;
            // Its room closes with its sockets.
            groups.deliver_soon(id);
            Ok(Answer::Done)
        }
        Request::Pair => {
            app.throttle
                .grow(&app.store, viewer.address, TICKET_BYTES)
                .await?;
            let code = issue_short_code(app, id).await?;
            let expires = cached
                .transact(app, |draft| draft.pair(sender, fresh, code))
                .await?;
            Ok(Answer::Link(SharedLink {
                code: Some(code.expose()),
                expires: Some(expires),
                ..link("pair", fresh)
            }))
        }
        Request::Recovery { on } => {
            cached
                .transact(app, |draft| draft.set_recovery(sender, on.then_some(fresh)))
                .await?;
            Ok(if on {
                Answer::Recovery {
                    code: fresh.expose(),
                }
            } else {
                Answer::Done
            })
        }
        Request::RemoveDevice { device } => {
            if !cached
                .save
                .access_state(&viewer.pass)
                .devices
                .iter()
                .any(|listed| listed.id == device)
            {
                return Err(Problem::new(
                    ErrorCode::NotFound,
                    say!("error.no-device", "This save has no such device."),
                ));
            }
            cached
                .transact(app, |draft| draft.remove_device(sender, &device))
                .await
                .map(done)
        }
        Request::Name { name } => asker(cached).set_name(&name).await.map(done),
        Request::NewGroup {
            nonce,
            name,
            your_name,
        } => asker(cached).found(&nonce, &name, &your_name).await,
        Request::PreviewGroup { key } => asker(cached).preview(&key).await,
        Request::JoinGroup { key, your_name } => asker(cached).join(&key, &your_name).await,
        Request::LeaveGroup { group } => asker(cached).leave(group).await.map(done),
        Request::OpenRace { group, race } => asker(cached).open_race(group, race).await.map(done),
        Request::GiveUp { group, race } => asker(cached).give_up(group, race).await.map(done),
        Request::Group { group, ask } => asker(cached).ask(group, ask).await,
        Request::History => unreachable!("its answer is shared"),
        lookup => match cached
            .transact(app, |draft| draft.look_up(sender, &lookup))
            .await?
        {
            Lookup::Ready(answer) => Ok(answer),
            Lookup::Search(search) => {
                app.throttle.job(viewer.address)?;
                app.workers.for_request(search).await?
            }
        },
    }
}

/// Makes a short code that leads to this save. It only finds the save: the save decides whether it still works.
async fn issue_short_code(app: &App, id: DocumentId) -> Result<ShortCode, Problem> {
    for _ in 0..3 {
        let code = ShortCode::new(random());
        let ticket = code.digest().to_string();
        let put = app.store.put_ticket(
            &ticket,
            id.0.to_vec().into(),
            Duration::from_millis(PAIRING_MS),
        );
        if put.await.map_err(store_failed)? {
            return Ok(code);
        }
    }
    Err(store_unavailable())
}
