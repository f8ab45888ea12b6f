"""Points laid out in two or three dimensions, and clusters of them."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ..runtime.arrays import divide, largest, sample_rows, unit_rows
from ..runtime.errors import InputError, choose
from ..runtime.memory import require_memory
from ..terms.weights import weigh
from ..text.tokens import Tokens


class Layout(NamedTuple):
    label: str
    most_points: int


LAYOUTS = {"pca": Layout("PCA", 2500), "tsne": Layout("t-SNE", 1500)}
_CLUSTER_SAMPLE = 5000


@dataclass(frozen=True, eq=False)
class Map:
    rows: np.ndarray
    coordinates: np.ndarray
    available: int  # how many rows had a vector
    directions: np.ndarray
    pca: Any

    def place(self, point: np.ndarray) -> np.ndarray:
        """Where a new point belongs. t-SNE cannot say, so it goes among its three nearest."""
        if self.pca:
            return _padded(self.pca.transform(unit_rows(point)[None]), self.coordinates.shape[1])[0]
        return self.coordinates[largest(self.directions @ point, 3)].mean(axis=0)

    def inside(self, outline: np.ndarray) -> np.ndarray:
        """The rows within a polygon: those with an odd number of its edges to their right."""
        x, y = self.coordinates[:, :1], self.coordinates[:, 1:2]
        (x1, y1), (x2, y2) = outline.T, np.roll(outline, 1, axis=0).T
        crosses = ((y1 > y) != (y2 > y)) & (x < x1 + divide((y - y1) * (x2 - x1), y2 - y1))
        return self.rows[crosses.sum(axis=1) % 2 == 1]


def _padded(coordinates: np.ndarray, dimensions: int) -> np.ndarray:
    return np.pad(coordinates, [(0, 0), (0, dimensions - coordinates.shape[1])])


def project(points: np.ndarray, layout: str = "pca", dimensions: int = 2) -> Map:
    """Directions are mapped, not lengths, so that close on the map means a high cosine."""
    from sklearn.decomposition import PCA
    from sklearn.manifold import TSNE

    available = np.flatnonzero(points.any(axis=1))
    rows = sample_rows(available, choose(LAYOUTS, layout, "map").most_points)
    directions = unit_rows(points[rows])
    if len(rows) < 2 or np.allclose(directions, directions[0]):
        raise InputError("A map needs two or more different vectors: add texts, or split them.")
    if layout == "pca":
        pca = PCA(min(dimensions, *directions.shape), svd_solver="covariance_eigh")
        coordinates = _padded(pca.fit_transform(directions), dimensions)
        return Map(rows, coordinates, len(available), directions, pca)
    if len(rows) < 5:
        raise InputError("t-SNE needs five or more documents: use PCA, or split the texts.")
    require_memory(len(rows) ** 2 * 16, "t-SNE", "use PCA")
    tsne = TSNE(dimensions, perplexity=min(30, (len(rows) - 1) / 3), max_iter=500, random_state=0)
    coordinates = tsne.fit_transform(_padded(directions, max(dimensions, directions.shape[1])))
    return Map(rows, coordinates, len(available), directions, None)


class Clusters(NamedTuple):
    labels: np.ndarray  # -1 for a document with no vector
    names: list[str]


def cluster(tokens: Tokens, points: np.ndarray, k: int = 6) -> Clusters:
    """k-means groups, largest first, each named after the terms that weigh more in it than outside."""
    from sklearn.cluster import KMeans

    if k < 1:
        raise InputError("There must be at least one cluster: ask for more.")
    available = np.flatnonzero(points.any(axis=1))
    if not len(available):
        raise InputError("No document has a vector: choose vectors in the texts' language.")
    sample = unit_rows(points[sample_rows(available, _CLUSTER_SAMPLE)])
    k = min(k, len(np.unique(sample[:, :8].round(5), axis=0)))
    centres = KMeans(k, n_init=3, random_state=0).fit(sample).cluster_centers_
    # The nearest centre to each direction, without a second copy of all the points.
    lengths = np.sqrt(np.einsum("ij,ij->i", points, points))[:, None]
    nearest = (points @ centres.T - lengths * (centres**2).sum(axis=1) / 2).argmax(axis=1)
    sizes = np.bincount(nearest[available], minlength=k)
    labels = np.full(len(points), -1)
    labels[available] = np.argsort(np.argsort(-sizes, kind="stable"))[nearest[available]]

    table, names = weigh(tokens, tf="log", norm="l2"), []
    for label in range(labels.max() + 1):
        members = labels == label
        inside = (members / members.sum()) @ table.matrix
        # A cluster of everything stands out in nothing, and identical texts have no weights.
        for worth in (inside - table.mean_weights, inside, tokens.frequencies):
            if top := [int(term) for term in largest(worth, 3) if worth[term] > 1e-9]:
                break
        names.append(f"{label + 1}: {', '.join(tokens.vocabulary.gather(top))}")
    return Clusters(labels, names)
