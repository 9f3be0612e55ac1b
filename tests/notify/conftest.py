from tests.alerts.desk import desk as desk
