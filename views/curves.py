"""Precision against recall, as an SVG or PNG."""

from io import BytesIO
from itertools import cycle

from matplotlib.figure import Figure

from ..analysis.evaluation.scoring import Evaluation
from .drawing import drawing, save

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#555555")
"""From Okabe and Ito's palette for the colour-blind. Markers differ too, for print."""
MARKERS = "osD^v"


def precision_recall(evaluation: Evaluation, form: str) -> bytes:
    """A line for each method that ranks, and a marker where each method draws its line between yes and no."""
    value = {(score.method, score.measure): score.value for score in evaluation}
    with drawing():
        figure = Figure(figsize=(8.5, 5), layout="constrained")
        axes = figure.subplots()
        for (method, curve), colour, marker in zip(evaluation.curves.items(), cycle(COLOURS), cycle(MARKERS)):
            if len(curve.recall) > 2:  # a yes or no has two steps, and nothing lies between them
                axes.step([0, *curve.recall], [curve.precision[0], *curve.precision], where="pre", color=colour)
            label = f"{method}\nF1 {value[method, 'f1']:.3f}, AP {value[method, 'average_precision']:.3f}"
            point = value[method, "recall"], value[method, "precision"]
            axes.plot(*point, marker, color=colour, markersize=9, markeredgecolor="white", label=label, zorder=3)
        axes.set(xlabel="Recall", ylabel="Precision", xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
        figure.legend(loc="outside right upper", frameon=False, labelspacing=1)
        image = BytesIO()
        save(figure, image, form)
    return image.getvalue()
