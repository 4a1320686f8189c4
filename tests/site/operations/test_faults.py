"""A short fault run. How quickly screens recover is the long run's to report, since no test is timed."""

from benchmarks import faults


def test_killing_the_embedded_server_loses_nothing():
    report = faults.embedded(kills=2, tables=4)
    assert (report.faults, report.acknowledged >= 2) == ([], True)


def test_killing_each_service_and_process_loses_nothing(postgres, redis):
    report = faults.with_services(kills=5, tables=4)
    assert (report.faults, len(report.kills), report.acknowledged >= 5) == ([], 5, True)
