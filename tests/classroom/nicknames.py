"""Gives work a nickname without going through a desk."""

from dataclasses import replace

from kongqi_core.classroom.handin.work import tidy_nickname


def named(work, nickname):
    return replace(work, counter=work.counter + 1, nickname=tidy_nickname(nickname))
