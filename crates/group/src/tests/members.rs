use meowdoku_save::wire::{ErrorCode, GroupEnd};

use super::*;
use crate::membership::MAX_MEMBERS;

#[test]
fn a_full_group_refuses_one_more_and_gives_everyone_their_own_colour() {
    let mut club = Club::of(MAX_MEMBERS as u8);
    assert_eq!(refusal(club.tell(101, club.join(101))), "error.group.full");
    club.tell(7, club.join(7)).expect("a repeat is no newcomer");
    club.tell(7, News::Leave).unwrap();
    club.tell(101, club.join(101)).unwrap();
    let mut colours: Vec<_> = club.view(1).members.iter().map(|it| it.colour).collect();
    colours.sort_unstable();
    assert_eq!(colours, Vec::from_iter(0..100));
}

#[test]
fn a_removed_member_sees_nothing_more_and_no_link_or_old_note_brings_them_back() {
    let mut club = Club::of(3);
    let (old_join, old_watch) = (club.join(2), club.watcher());
    club.tell(2, club.solved(TODAY, 5000, Rank::Ranked))
        .unwrap();
    club.change(|group, at| group.remove(person(1), person(2).member, at))
        .unwrap();

    let onlooker = Onlooker::Member(person(2), TODAY);
    assert_eq!(club.group.sight(onlooker, NOON), Err(GroupEnd::Removed));
    assert!(club.seen_by(old_watch).is_none());
    assert_eq!(refusal(club.tell(4, old_join)), "error.group.link");
    assert_eq!(
        refusal(club.tell(2, club.join(2))),
        "error.group.not-member"
    );
    let stored = String::from_utf8(club.stored.values().flatten().copied().collect()).unwrap();
    assert!(
        stored.contains("Person 3") && !stored.contains("Person 2") && !stored.contains("5000,")
    );
}

#[test]
fn only_the_maker_manages_the_group() {
    let mut club = Club::of(3);
    let (member, other) = (person(2), person(3).member);
    for result in [
        club.change(|group, _| group.rename(member, name("Mine"))),
        club.change(|group, at| group.remove(member, other, at)),
        club.change(|group, at| group.replace_links(member, at)),
        club.change(|group, _| group.hand_over(member, other)),
        club.change(|group, _| group.delete(member)),
    ] {
        assert_eq!(refusal(result), "error.group.not-maker");
    }
    for _ in 0..2 {
        club.change(|group, _| group.hand_over(person(1), member.member))
            .unwrap();
    }
    club.change(|group, _| group.rename(member, name("Mine")))
        .unwrap();
    assert_eq!(club.view(3).name.as_str(), "Mine");
}

#[test]
fn a_group_passes_to_its_longest_standing_member_and_goes_with_its_last() {
    let mut club = Club::of(3);
    club.tell(1, News::Leave).unwrap();
    assert_eq!(club.view(3).maker, person(2).member);
    club.tell(2, News::Leave).unwrap();
    club.tell(3, News::Leave).unwrap();
    assert_eq!(
        club.group.sight(Onlooker::Member(person(3), TODAY), NOON),
        Err(GroupEnd::Gone)
    );
    let again = News::Found {
        group_name: name("Club"),
        name: name("Person 1"),
    };
    assert_eq!(refusal(club.tell(1, again)), "error.group.not-member");
    assert_eq!(club.stored.len(), 1);
}

#[test]
fn a_membership_moves_to_another_save_and_the_old_one_loses_it() {
    let mut club = Club::of(2);
    let moved = Person {
        save: [9; 16],
        ..person(2)
    };
    let note = Note {
        group: ID,
        member: moved.member,
        news: News::Moved { at: NOON },
    };
    club.change(|group, at| group.hear(moved.save, &note, at))
        .unwrap();
    club.tell(2, News::Leave).unwrap();
    assert!(club.group.require_member(moved).is_ok());
    assert!(club.group.require_member(person(2)).is_err());
}

#[test]
fn two_members_who_pair_become_one_who_is_still_the_maker() {
    let mut club = Club::of(3);
    club.tell(
        1,
        News::Merged {
            into: person(3).member,
        },
    )
    .unwrap();
    let view = club.view(3);
    assert_eq!((view.maker, view.members.len()), (person(3).member, 2));
}

#[test]
fn a_group_that_this_release_does_not_understand_is_refused() {
    let club = Club::of(1);
    let head = String::from_utf8(club.stored["group"].clone()).unwrap();
    let read = |head: String, other: &str| {
        let parts = [
            (other.to_owned(), "{}".to_owned()),
            ("group".to_owned(), head),
        ];
        Group::absent(ID).absorb(&parts, &[]).unwrap_err().code
    };
    assert_eq!(
        read(head.replace(r#""format":2"#, r#""format":3"#), "league"),
        ErrorCode::NewerFormat
    );
    assert_eq!(read(head.clone(), "league"), ErrorCode::DamagedSave);
    assert_eq!(read(head, "day/2026-12-26"), ErrorCode::DamagedSave);
}

#[test]
fn a_field_of_a_later_release_is_refused_wherever_it_stands() {
    let mut club = Club::of(2);
    club.tell(1, club.solved(TODAY, 9000, Rank::Ranked))
        .unwrap();
    club.lobby(&[1, 2]);
    club.run_from_zero();
    club.finish_after(7000, 2);
    assert_eq!(
        Vec::from_iter(club.stored.keys()),
        ["day/2026-12-26", "group", "race/1"]
    );

    for (name, bytes) in &club.stored {
        let text = str::from_utf8(bytes).unwrap();
        for (end, _) in text.match_indices('}') {
            let later = format!(r#"{},"new":1{}"#, &text[..end], &text[end..]);
            let read = Group::absent(ID).absorb(&[(name.clone(), &later)], &[]);
            assert_eq!(
                read.map_err(|it| it.code),
                Err(ErrorCode::DamagedSave),
                "{later}"
            );
        }
    }
}
