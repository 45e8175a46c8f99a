from enum import StrEnum


class Refusal(StrEnum):
    """Why the rules refuse a move. Each game gives those that its rules call for."""

    RACE_OVER = "race_over"
    MUST_ANSWER_ATTACK = "must_answer_attack"
    NO_ATTACK_TO_ANSWER = "no_attack_to_answer"
    NO_MATCHING_SAFETY = "no_matching_safety"
    NOT_IN_HAND = "not_in_hand"
    NEEDS_GREEN_LIGHT = "needs_green_light"
    STOPPED = "stopped"
    SPEED_LIMIT = "speed_limit"
    TWO_HUNDRED_LIMIT = "two_hundred_limit"
    OVERSHOOTS = "overshoots"
    NOTHING_TO_REMEDY = "nothing_to_remedy"
    NEEDS_TARGET = "needs_target"
    NOT_A_HAZARD = "not_a_hazard"
    NOT_AN_OPPONENT = "not_an_opponent"
    TARGET_PROTECTED = "target_protected"
    TARGET_NOT_STARTED = "target_not_started"
    TARGET_ALREADY_STOPPED = "target_already_stopped"
    TARGET_ALREADY_LIMITED = "target_already_limited"
    MUST_PLAY = "must_play"
    TARGET_NOT_ROLLING = "target_not_rolling"
    MUST_FINISH_OR_EXTEND = "must_finish_or_extend"
    NO_EXTENSION_NOW = "no_extension_now"


DETAILS = {
    Refusal.RACE_OVER: "The race is over.",
    Refusal.MUST_ANSWER_ATTACK: "Answer the attack first: accept it, or play a coup fourré.",
    Refusal.NO_ATTACK_TO_ANSWER: "There is no attack to answer.",
    Refusal.NO_MATCHING_SAFETY: "A coup fourré needs the safety that matches the attack.",
    Refusal.NOT_IN_HAND: "That card is not in your hand.",
    Refusal.NEEDS_GREEN_LIGHT: "You need a green light to start.",
    Refusal.STOPPED: "You can't drive until the hazard on you is lifted.",
    Refusal.SPEED_LIMIT: "Under a speed limit you can drive 50 km at most.",
    Refusal.TWO_HUNDRED_LIMIT: "You have already played two 200 km cards.",
    Refusal.OVERSHOOTS: "That would take you past the finish.",
    Refusal.NOTHING_TO_REMEDY: "The hazard that this card lifts is not on you.",
    Refusal.NEEDS_TARGET: "A hazard is played as an attack, on a target.",
    Refusal.NOT_A_HAZARD: "Only a hazard can be played as an attack.",
    Refusal.NOT_AN_OPPONENT: "The target must be an opponent's car.",
    Refusal.TARGET_PROTECTED: "The target has laid the safety against that hazard.",
    Refusal.TARGET_NOT_STARTED: "The target has not started, so can't be stopped.",
    Refusal.TARGET_ALREADY_STOPPED: "The target is already stopped.",
    Refusal.TARGET_ALREADY_LIMITED: "The target is already under a speed limit.",
    Refusal.MUST_PLAY: "At this table you may discard only when you can play nothing.",
    Refusal.TARGET_NOT_ROLLING: "The target is waiting for a green light, so can't be stopped.",
    Refusal.MUST_FINISH_OR_EXTEND: "You are at 700 km: finish the trip, or extend it.",
    Refusal.NO_EXTENSION_NOW: "Only the player who has just reached 700 km may finish or extend.",
}
