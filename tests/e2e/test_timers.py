"""When durations, dates and cycles ring, on a dry run's clock."""

import pytest

from bpmn import DAY, HOUR, NEVER, SAIGON, boundary, simulate, task, through, timer

# Berlin's clocks go forward in the night after SPRING, and back after AUTUMN.
SPRING = {"start": "2027-03-27T12:00:00+01:00", "time_zone": "Europe/Berlin"}
AUTUMN = {"start": "2027-10-30T12:00:00+02:00", "time_zone": "Europe/Berlin"}


@pytest.mark.parametrize(
    ("kind", "text", "clock", "rings"),
    [
        ("timeDuration", "PT1H30M", SAIGON, [90]),
        ("timeDuration", "PT0S", SAIGON, [0]),
        ("timeDuration", "-PT5M", SAIGON, [0]),
        ("timeDuration", '=duration("PT10M") * 3', SAIGON, [30]),
        ("timeDuration", "P1D", SPRING, [23 * HOUR]),
        ("timeDuration", "P1D", AUTUMN, [25 * HOUR]),
        ("timeDuration", "PT24H", SPRING, [24 * HOUR]),
        ("timeDate", "2027-01-02T01:00:00Z", SAIGON, [HOUR]),
        ("timeDate", "2027-01-02T09:00:00", SAIGON, [2 * HOUR]),
        ("timeDate", "2027-01-02T09:00:00+01:00[Europe/Berlin]", SAIGON, [8 * HOUR]),
        ("timeDate", "2020-01-01T00:00:00Z", SAIGON, [0]),
        ("timeDate", '=now() + duration("PT2H")', SAIGON, [2 * HOUR]),
        ("timeCycle", "R3/PT10M", SAIGON, [10, 20, 30]),
        ("timeCycle", "R/P1D", SPRING, [23 * HOUR, 47 * HOUR, 71 * HOUR]),
        ("timeCycle", "R2/2027-01-02T08:00:00+07:00/PT15M", SAIGON, [60, 75]),
        ("timeCycle", "R/PT1H/2027-01-02T09:30:00+07:00", SAIGON, [60, 120]),
        ("timeCycle", "0 0 8 * * MON-FRI", SAIGON, [2 * DAY + HOUR]),
        ("timeCycle", "30 7 * * 0", SAIGON, [DAY + 30]),
        # A skipped 02:30 rings at 03:30, and a repeated one rings once.
        ("timeCycle", "0 30 2 * * *", SPRING, [14.5 * HOUR, 37.5 * HOUR, 61.5 * HOUR]),
        ("timeCycle", "0 30 2 * * *", AUTUMN, [14.5 * HOUR, 39.5 * HOUR, 63.5 * HOUR]),
    ],
)
def test_timer_rings_in_three_days(kind, text, clock, rings):
    flow = through(task("work"), boundary("ring", "work", timer(text, kind), interrupts=False))
    run = simulate(flow, results={"work": NEVER}, until="P3D", **clock)
    assert (run.entered("ring"), run.incidents) == (rings, [])


def test_monthly_cycle_returns_to_its_day_after_a_short_month():
    ring = boundary("ring", "work", timer("R2/P1M", "timeCycle"), interrupts=False)
    run = simulate(
        through(task("work"), ring), results={"work": NEVER}, start="2027-01-31T12:00:00Z"
    )
    assert run.entered("ring") == [28 * DAY, 59 * DAY]
