from virage_engine.mille_bornes_common.refusals import DETAILS as DETAILS, Refusal as Refusal
