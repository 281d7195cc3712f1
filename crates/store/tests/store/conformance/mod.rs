//! What every back end must do. Each case is given two nodes' handles on one store.

mod expiring;
mod saves;
mod signals;

use meowdoku_store::Store;

macro_rules! run {
    ($a:ident, $b:ident: $($case:path,)*) => {$(
        println!("{}", stringify!($case));
        $case($a, $b).await;
    )*};
}

pub async fn check(a: &Store, b: &Store) {
    a.ping().await.unwrap();
    run! { a, b:
        saves::a_missing_save_is_none_everywhere,
        saves::parts_are_read_by_name_and_by_prefix,
        saves::a_commit_at_the_wrong_revision_changes_nothing,
        saves::a_commit_clears_then_removes_then_puts,
        saves::a_commit_may_put_and_remove_thousands_of_parts,
        saves::racing_writers_lose_no_update_and_readers_see_whole_commits,
        saves::commits_made_together_each_get_their_own_outcome,
        saves::a_save_expires_unless_a_commit_renews_it,
        saves::any_lifetime_is_accepted,
        saves::the_reserved_name_is_refused,
        signals::a_commit_reaches_every_subscriber_but_its_origin,
        signals::large_and_clearing_commits_come_without_their_parts,
        signals::a_message_reaches_every_subscriber_but_its_origin,
        signals::a_dropped_subscription_hears_no_more_and_the_others_go_on,
        expiring::a_ticket_is_put_once,
        expiring::a_ticket_expires,
        expiring::a_counter_is_shared_and_its_window_starts_at_the_first_count,
        expiring::feedback_is_ordered_capped_and_expires,
    }
}

pub async fn check_url(url: &str) {
    let a = Store::open_redis(url).await.unwrap();
    let b = Store::open_redis(url).await.unwrap();
    check(&a, &b).await;
}
