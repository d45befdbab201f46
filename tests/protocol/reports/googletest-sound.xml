<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="4" failures="0" disabled="1" errors="0" time="0" timestamp="2027-01-02T12:29:29.601" name="AllTests">
  <testsuite name="AT_1" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0" timestamp="2027-01-02T12:29:29.601">
    <testcase name="Starts" file="t.cpp" line="2" status="run" result="completed" time="0" timestamp="2027-01-02T12:29:29.601" classname="AT_1" />
  </testsuite>
  <testsuite name="Walls" tests="2" failures="0" disabled="1" skipped="0" errors="0" time="0" timestamp="2027-01-02T12:29:29.601">
    <testcase name="AT_2" file="t.cpp" line="3" status="run" result="completed" time="0" timestamp="2027-01-02T12:29:29.601" classname="Walls" />
    <testcase name="DISABLED_Later" file="t.cpp" line="4" status="notrun" result="suppressed" time="0" timestamp="1970-01-01T00:00:00.000" classname="Walls" />
  </testsuite>
  <testsuite name="Gaps" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0" timestamp="2027-01-02T12:29:29.601">
    <testcase name="AT_3" file="t.cpp" line="5" status="run" result="completed" time="0" timestamp="2027-01-02T12:29:29.601" classname="Gaps" />
  </testsuite>
</testsuites>
