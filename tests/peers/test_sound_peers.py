"""The sound features against SciPy's transforms."""

import numpy as np
import pytest
from scipy import fft, signal

import patrec_core as pr
from patrec_core import sound


@pytest.mark.parametrize("n", [1, 2, 13, 26])
def test_cosine_transform(n):
    values = np.random.default_rng(n).normal(size=(5, n))
    expected = fft.dct(values, norm="ortho")
    np.testing.assert_allclose(sound.cosine_transform(values), expected, atol=1e-12)


@pytest.mark.parametrize("name", ["a", "e", "o", "seven"])
def test_cepstral_features_from_scipy_s_spectrogram(name):
    samples, rate = pr.datasets.sound(name)
    window = signal.windows.hamming(200)
    frequencies, _, transform = signal.spectrogram(
        samples, rate, window, noverlap=120, detrend="constant", scaling="spectrum", mode="complex"
    )
    bands = (abs(transform.T * window.sum()) ** 2 / 200) @ sound.mel_filters(frequencies).T
    expected = fft.dct(np.log(np.maximum(bands, 1e-10 * bands.max())), norm="ortho")[:, :13]
    np.testing.assert_allclose(pr.cepstral_features(samples, rate), expected, atol=1e-8)
