from bellhop.notify.settings import ALERTS as ALERTS
from bellhop.notify.settings import VOICE as VOICE
