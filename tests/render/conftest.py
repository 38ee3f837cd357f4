import pytest
from PIL import ImageFont


@pytest.fixture
def dejavu():
    try:
        return ImageFont.truetype("DejaVuSans.ttf").path
    except OSError:
        pytest.skip("needs DejaVu Sans")
