"""Calendars. A calendar only labels the clock, so changing it moves no timer."""

from tracker.engine.base.calendar.labels import Calendar, DailyCalendar
from tracker.engine.base.calendar.reckoning import Date, Leap, Month, Reckoning
from tracker.engine.base.calendar.times import plain_time, time_of_day

__all__ = ["Calendar", "DailyCalendar", "Date", "Leap", "Month", "Reckoning", "plain_time", "time_of_day"]
