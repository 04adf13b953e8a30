"""What the chart of loss against margin says."""

from boostviz.text import Message, Plural

TITLE = Message("Loss against margin")
MARGIN_AXIS = Message("Margin: the score towards the row's own class")
HALVED_AXIS = Message("Margin: half the score towards the row's own class")
LOSS_AXIS = Message("Loss")
ZERO_ONE, EXPONENTIAL = Message("0–1 (wrong or right)"), Message("exponential")
LOG, HUBER = Message("log"), Message("Huber-style")
OWN_LOSS = Message("{name} (this run)")
SLOPE_IS_WEIGHT = Message("Area is weight after this round: the steeper the curve, the heavier.")
BALANCED = Message("Balancing the classes multiplies it too.")
AT_THE_ENDS = Plural(
    "{n:,} point lies beyond the axis, and is drawn at its end.",
    "{n:,} points lie beyond the axis, and are drawn at its ends.",
)
