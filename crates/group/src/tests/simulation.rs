//! Couriers on several nodes bring each save's notes in order, but any of them may repeat old ones at any time.

use oorandom::Rand32;

use super::*;

const PEOPLE: u8 = 6;

/// What each person's save has to say, from joining to a result, or to leaving.
fn stories(club: &Club, race: u32, dice: &mut Rand32) -> Vec<Vec<News>> {
    let story = |number| {
        let mut at = || club.now + u64::from(dice.rand_range(1..4)) * 1000;
        let mut news = vec![
            club.join(number),
            News::Name {
                name: name("Earlier"),
                at: 1,
            },
            News::Began {
                date: TODAY,
                puzzle: club.puzzle(),
            },
            club.solved(TODAY, at() - NOON, Rank::Ranked),
            News::Name {
                name: name("Later"),
                at: 2,
            },
            News::Finished { race, at: at() },
        ];
        news.extend((number > 1 && dice.rand_range(0..4) == 0).then_some(News::Leave));
        news
    };
    (1..=PEOPLE).map(story).collect()
}

#[test]
fn notes_have_one_result_in_whatever_order_and_however_often_they_come() {
    for seed in 0..60 {
        let mut dice = Rand32::new(seed);
        let [mut orderly, mut chaotic] = [(); 2].map(|()| {
            let mut club = Club::of(PEOPLE);
            club.lobby(&Vec::from_iter(1..=PEOPLE));
            club.run_from_zero();
            club
        });
        let stories = stories(&orderly, 1, &mut dice);
        for (number, story) in (1..).zip(&stories) {
            story
                .iter()
                .for_each(|news| orderly.tell(number, news.clone()).unwrap());
        }

        let mut told = [0; PEOPLE as usize];
        while told
            .iter()
            .zip(&stories)
            .any(|(told, story)| *told < story.len())
        {
            let who = dice.rand_range(0..PEOPLE.into()) as usize;
            let next = (dice.rand_range(0..2 * told[who] as u32 + 1) as usize)
                .min(told[who])
                .min(stories[who].len() - 1);
            let heard = chaotic.tell(who as u8 + 1, stories[who][next].clone());
            assert!(
                heard.is_ok() || stories[who][..told[who]].contains(&News::Leave),
                "seed {seed}"
            );
            told[who] = told[who].max(next + 1);
        }
        let view = chaotic.view(1);
        assert!(
            view.members.iter().all(|it| it.name.as_str() == "Later"),
            "seed {seed}"
        );
        assert_eq!(view, orderly.view(1), "seed {seed}");
    }
}
