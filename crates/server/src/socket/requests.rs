//! Answers requests. Each reads the store for itself, so it holds up no edit; the save's room
//! hears of its commit as it would of another node's.

use std::time::Duration;

use meowdoku_save::{
    Digest, Key, PAIRING_MS, ShortCode,
    wire::{Answer, ErrorCode, Problem, Request, Role, SharedLink},
};
use meowdoku_store::SaveId;

use super::Viewer;
use crate::{
    app::{App, now, random, store_failed, store_unavailable},
    ledger::Ledger,
};

pub(super) async fn answer(
    app: &App,
    id: SaveId,
    viewer: &Viewer,
    request: Request,
) -> Result<Answer, Problem> {
    let mut ledger = Ledger::open(app, id).await?;
    let role = ledger.save.role(&viewer.pass)?;
    if !matches!(request, Request::History | Request::Replay { .. }) {
        if role != Role::Player {
            return Err(Problem::new(
                ErrorCode::Forbidden,
                "Only the player can manage this save.",
            ));
        }
        if !ledger.save.is_stored() {
            app.throttle.new_save(viewer.address)?;
        }
    }
    let sender = viewer.sender(now());
    let salt = Digest::of("salt", &random::<16>());
    let fresh = Key::new(id.0, random());
    let link = |kind, key| app.site.link(&viewer.page, kind, key);
    let done = |()| Answer::Done;

    match request {
        Request::Share => Ok(Answer::Link(link(
            "watch",
            ledger
                .transact(app, |draft| draft.share(sender, salt))
                .await?,
        ))),
        Request::Invite => Ok(Answer::Link(link(
            "invite",
            ledger
                .transact(app, |draft| draft.invite(sender, salt))
                .await?,
        ))),
        Request::StopSharing => ledger
            .transact(app, |draft| draft.stop_sharing(sender))
            .await
            .map(done),
        Request::EndInvitation => ledger
            .transact(app, |draft| draft.end_invitation(sender))
            .await
            .map(done),
        Request::Delete => ledger
            .transact(app, |draft| draft.delete(sender))
            .await
            .map(done),
        Request::Pair => {
            let code = issue_short_code(app, id).await?;
            let expires = ledger
                .transact(app, |draft| draft.pair(sender, fresh, code))
                .await?;
            Ok(Answer::Link(SharedLink {
                code: Some(code.expose()),
                expires: Some(expires),
                ..link("pair", fresh)
            }))
        }
        Request::Recovery { on } => {
            ledger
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
            if !ledger
                .save
                .access_state(&viewer.pass)
                .devices
                .iter()
                .any(|listed| listed.id == device)
            {
                return Err(Problem::new(
                    ErrorCode::NotFound,
                    "This save has no such device.",
                ));
            }
            ledger
                .transact(app, |draft| draft.remove_device(sender, &device))
                .await
                .map(done)
        }
        Request::History => {
            // The role is checked again on the whole; this spares reading it for a guest.
            if role != Role::Guest {
                app.throttle.job(viewer.address)?;
                ledger
                    .read_prefixed(app, &meowdoku_save::HISTORY_PARTS)
                    .await?;
            }
            let (save, pass) = (ledger.save, viewer.pass);
            app.workshop
                .for_request(move || save.history(&pass))
                .await?
                .map(Answer::History)
        }
        Request::Replay { puzzle, past } => {
            app.throttle.job(viewer.address)?;
            let recording = ledger
                .query(app, |save| save.recording(&viewer.pass, puzzle, past))
                .await?;
            app.workshop
                .for_request(|| recording.replay())
                .await
                .map(Answer::Replay)
        }
    }
}

/// Makes a short code that leads to this save. It only finds the save: the save decides whether it still works.
async fn issue_short_code(app: &App, id: SaveId) -> Result<ShortCode, Problem> {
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
