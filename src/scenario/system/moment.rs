//! The moments at which points are spent and earned, and the clocks that limits run on.

use crate::notation::words;

words! {
    Moment {
        /// The holder rolls a d20.
        OwnRoll = "own-roll",
        /// An ally rolls a d20. Allies are asked after the roller, and only one of them spends.
        AllyRoll = "ally-roll",
        /// An enemy rolls to hit the holder, who is asked after the roller's side.
        Attacked = "attacked",
        /// Any enemy rolls a d20. Enemies are asked last, and only one of them spends.
        EnemyRoll = "enemy-roll",
        /// The holder has confirmed a critical.
        Critical = "critical",
        /// The holder declares a spell.
        Cast = "cast",
        /// The holder's spell has taken effect.
        AfterCast = "after-cast",
        /// The holder is about to use an ability that has a `cost`; without the spend, it does not.
        Ability = "ability",
        /// Damage to the holder has been rolled, and is about to be taken.
        Damaged = "damaged",
        /// The holder's damage has put an enemy down.
        EnemyFelled = "enemy-felled",
        /// A roll is about to kill the holder.
        WouldDie = "would-die",
        TurnStart = "turn-start",
        /// In a budget turn, before each action and before the turn ends.
        BeforeAction = "before-action",
        TurnEnd = "turn-end",
        /// An enemy's regular turn is about to start.
        EnemyTurn = "enemy-turn",
        /// An enemy in reach moves away, stands up or reloads, or one moves into a watched area.
        Provoked = "provoked",
        /// The holder's turn in a surprise round would be skipped.
        Surprised = "surprised",
        /// The holder is stunned or helpless as its turn comes round.
        Hindered = "hindered",
        /// Initiative is rolled and nobody has acted. It counts as outside the fight.
        FightStart = "fight-start",
        /// A fight has been won.
        FightEnd = "fight-end",
        /// Any scene has been passed.
        SceneEnd = "scene-end",
        Breather = "breather",
        ShortRest = "short-rest",
        LongRest = "long-rest",
        NewSession = "new-session",
        LevelUp = "level-up",
        /// The holder has taken a spend. For earnings only.
        Spend = "spend",
    }
}

impl Moment {
    pub fn is_roll(self) -> bool {
        self <= Self::EnemyRoll
    }

    /// Whether it comes between scenes, when there are no enemies and no turns.
    pub fn is_between_scenes(self) -> bool {
        (Self::FightEnd..=Self::LevelUp).contains(&self)
    }
}

words! {
    RollKind {
        Attack = "attack", Confirm = "confirm", Save = "save", Check = "check", Initiative = "initiative",
        DeathSave = "death_save", Dodge = "dodge_roll",
    }
}

words! {
    Timing { BeforeRoll = "before-roll", BeforeResult = "before-result", AfterResult = "after-result" }
}

words! {
    /// Shortest first.
    Clock {
        /// Turns over when the holder's own regular turn starts, and with each scene.
        Round = "round",
        /// Turns over with each scene.
        Fight = "fight",
        /// Turns over with a long rest.
        Day = "day",
        Session = "session",
        Level = "level",
        Adventure = "adventure",
    }
}
