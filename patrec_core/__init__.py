"""The mathematics of Pattern Recognition, Live. Samples are rows; classes are the last axis."""

from . import baum_welch, datasets, trellis
from .categorical import Categorical
from .chain_odds import log_odds, log_odds_shares, log_odds_table
from .classifier import BayesClassifier
from .confusion_table import Confusion, confusion, confusion_matrix
from .conics import boundary_shape, conic_name
from .cpg import CPG_MINUS, CPG_PLUS, CpgScan, intervals, scan_cpg
from .cuts import CutRule, gaussian_cuts
from .datasets.fasta import read_fasta
from .datasets.table import Table, read_table
from .decisions import (
    conditional_risk,
    minimum_risk,
    posterior,
    posterior_from_logs,
    ratio_threshold,
    with_rejection,
    zero_one_loss,
)
from .discriminants import (
    Discriminant,
    linear_boundary,
    linear_discriminant,
    quadratic_discriminant,
)
from .distances import squared_distances
from .error_rates import (
    ErrorEstimate,
    bayes_error,
    bhattacharyya_bound,
    central_limit_errors,
    chernoff_bound,
    class_errors,
    equal_covariance_errors,
    error_interval,
    log_ratio_moments,
    monte_carlo_error,
)
from .gaussian import Gaussian
from .gene_finder import GeneFinder
from .genes import exon_mask
from .gibbs import GibbsDraws, gibbs_hmm, gibbs_paths
from .hmm import HMM
from .hmm_estimates import hmm_topology
from .images import tidy_images, zone_features
from .kmeans import Clusters, kmeans
from .markov import MarkovChain, count_transitions
from .miss_limit import RandomisedRule, neyman_pearson, neyman_pearson_discrete
from .mixture import GaussianMixture
from .nearest import NearestNeighbours, class_means, nearest_mean
from .normal import normal_cdf
from .roc import RocCurve, roc_curve
from .sound import cepstral_features, energy, frames, spectrum, zero_crossings
from .speech import relative_features
from .validation import CrossValidation, cross_validate, hold_out
