//! The embedded store's file, when something else has been at it.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use futures_util::future::join_all;
use meowdoku_store::{Cursor, DocumentId, Store, StoreError};
use tempfile::tempdir;

use crate::support::{commit, new_id, parts, stored, until_true};

const PAGE: usize = 4096;
/// Enough that each table has several pages.
const SAVES: u128 = 250;

fn data_file(dir: &Path) -> PathBuf {
    dir.join("meowdoku.redb")
}

fn ids() -> impl Iterator<Item = DocumentId> {
    let scatter = |n: u128| n.wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835);
    (1..=SAVES).map(move |n| DocumentId(scatter(n).to_be_bytes()))
}

fn board(id: DocumentId) -> String {
    id.to_string().repeat(4)
}

/// A file of saves as a crash would leave it, and as a proper stop does.
async fn files() -> [Vec<u8>; 2] {
    let dir = tempdir().unwrap();
    let store = Store::open_embedded(dir.path()).await.unwrap();
    join_all(ids().map(|id| stored(&store, commit(id, None, &[("board", &board(id))])))).await;
    let crashed = fs::read(data_file(dir.path())).unwrap();
    drop(store);
    [crashed, fs::read(data_file(dir.path())).unwrap()]
}

/// Reads as `export` does. For each save that is listed, says whether it came out whole.
async fn rescue(dir: &Path) -> HashMap<DocumentId, bool> {
    let store = Store::open_embedded_read_only(dir).await.unwrap();
    let listing = store.scan(Cursor::default()).await.unwrap();
    assert!(listing.next.is_none());
    let read = async |id| match store.read_prefixed(id, &[""]).await {
        Ok(save) => {
            assert_eq!(save.unwrap().parts, parts(&[("board", &board(id))]));
            assert!(store.time_left(id).await.unwrap().is_some());
            (id, true)
        }
        Err(error) => {
            assert!(matches!(error, StoreError::Damaged(_)), "{error}");
            (id, false)
        }
    };
    let found: HashMap<_, _> = join_all(listing.ids.into_iter().map(read))
        .await
        .into_iter()
        .collect();
    assert!(store.damage().is_some() || ids().all(|id| found[&id]));
    found
}

#[tokio::test]
async fn whichever_page_is_zeroed_the_saves_on_other_pages_are_rescued_and_the_rest_named() {
    for file in files().await {
        let (mut nameless, mut all_lost, mut some_lost) = (0, 0, 0);
        let used = |(_, page): &(usize, &[u8])| page.iter().any(|&byte| byte != 0);
        for (number, page) in file.chunks(PAGE).enumerate().skip(1).filter(used) {
            let (dir, mut damaged) = (tempdir().unwrap(), file.clone());
            damaged[number * PAGE..][..PAGE].fill(0);
            fs::write(data_file(dir.path()), damaged).unwrap();

            let found = rescue(dir.path()).await;
            let lost: Vec<_> = ids().filter(|id| found.get(id) != Some(&true)).collect();
            let text = String::from_utf8_lossy(page);
            let elsewhere = lost.iter().filter(|&&id| !text.contains(&board(id)));
            nameless += usize::from(found.len() < SAVES as usize);
            if lost.len() == SAVES as usize {
                all_lost += 1;
            } else if !lost.is_empty() {
                some_lost += 1;
                // The save just before the page may have had more parts on it.
                assert!(elsewhere.count() <= 1, "page {number}");
            }
        }
        // Only the list of tables leads to everything, and only it and one root to every part.
        assert_eq!((nameless, all_lost), (1, 2));
        assert!(some_lost > 5, "{some_lost}");
    }
}

#[tokio::test]
async fn a_file_that_is_cut_short_is_read_as_if_the_rest_were_zeroed() {
    for mut file in files().await {
        let (cut, zeroed) = (tempdir().unwrap(), tempdir().unwrap());
        let holds = |page: &[u8], id| String::from_utf8_lossy(page).contains(&board(id));
        let last = (file.chunks(PAGE)).rposition(|page| ids().any(|id| holds(page, id)));
        let end = last.unwrap() * PAGE;
        file[end..].fill(0);
        fs::write(data_file(cut.path()), &file[..end]).unwrap();
        fs::write(data_file(zeroed.path()), file).unwrap();
        assert_eq!(rescue(cut.path()).await, rescue(zeroed.path()).await);
    }
}

#[tokio::test]
async fn a_damaged_file_opens_unhealthy_takes_no_write_and_can_be_read_meanwhile() {
    for mut file in files().await {
        let (dir, first) = (tempdir().unwrap(), ids().next().unwrap());
        for page in file.chunks_mut(PAGE) {
            if String::from_utf8_lossy(page).contains(&board(first)) {
                page.fill(0);
            }
        }
        fs::write(data_file(dir.path()), &file).unwrap();

        let store = Store::open_embedded(dir.path()).await.unwrap();
        let error = store.ping().await.unwrap_err();
        assert_eq!(error.summary(), "the data file is damaged");
        assert!(store.warnings().await[0].contains("meowdoku.redb is damaged"));
        let refused = store.commit(commit(new_id(), None, &[])).await;
        assert!(matches!(refused, Err(StoreError::Damaged(_))));
        assert!(!rescue(dir.path()).await[&first]);
        drop(store);
        assert!(fs::read(data_file(dir.path())).unwrap()[PAGE..] == file[PAGE..]);
    }
}

#[tokio::test]
async fn pages_that_are_zeroed_under_a_running_store_stop_it_with_the_cause() {
    let dir = tempdir().unwrap();
    let store = Store::open_embedded(dir.path()).await.unwrap();
    // More than redb caches, so that it has to go back to the disk.
    let (mut changes, log) = (Vec::new(), "x".repeat(250_000));
    for id in ids().take(60) {
        let at = stored(&store, commit(id, None, &[("log", &log)])).await;
        changes.push(commit(id, at, &[("log", "")]));
    }
    let mut file = fs::read(data_file(dir.path())).unwrap();
    file[PAGE..].fill(0);
    let in_place = File::options().write(true).open(data_file(dir.path()));
    in_place.unwrap().write_all(&file).unwrap();

    join_all(changes.into_iter().map(|change| store.commit(change))).await;
    let error = store.commit(commit(new_id(), None, &[])).await.unwrap_err();
    assert!(
        error.to_string().contains("meowdoku.redb is damaged"),
        "{error}"
    );
    assert!(matches!(store.ping().await, Err(StoreError::Damaged(_))));
}

#[tokio::test]
async fn a_file_that_is_emptied_or_removed_stops_a_running_store_and_is_noticed_at_the_next_start()
{
    let empty = |path| fs::write(path, "").unwrap();
    let remove = |path| fs::remove_file(path).unwrap();
    let dirs = [tempdir().unwrap(), tempdir().unwrap()];
    for (dir, spoil) in dirs.iter().zip([empty as fn(PathBuf), remove]) {
        let store = Store::open_embedded(dir.path()).await.unwrap();
        assert_eq!(store.warnings().await, [""; 0]);
        stored(&store, commit(new_id(), None, &[("board", "c")])).await;
        spoil(data_file(dir.path()));
        until_true("it is unhealthy", async || store.ping().await.is_err()).await;
        let error = store.commit(commit(new_id(), None, &[])).await.unwrap_err();
        assert!(matches!(error, StoreError::Damaged(_)), "{error}");
    }

    let [emptied, removed] = dirs.each_ref().map(|dir| dir.path());
    for refused in [
        Store::open_embedded(emptied).await,
        Store::open_embedded_read_only(emptied).await,
    ] {
        let error = refused.unwrap_err().to_string();
        assert!(error.contains("meowdoku.redb is empty"), "{error}");
    }
    let store = Store::open_embedded(removed).await.unwrap();
    assert!(store.warnings().await[0].contains("meowdoku.redb is gone"));
}
