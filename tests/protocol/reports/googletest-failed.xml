<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="3" failures="0" disabled="1" errors="0" time="0" timestamp="2027-01-02T12:29:29.604" name="AllTests">
  <testsuite name="Hook" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0" timestamp="2027-01-02T12:29:29.604">
    <testcase name="AT_1" file="t.cpp" line="7" status="run" result="completed" time="0" timestamp="2027-01-02T12:29:29.604" classname="Hook" />
  </testsuite>
  <testsuite name="Bad" tests="2" failures="0" disabled="1" skipped="1" errors="0" time="0" timestamp="2027-01-02T12:29:29.604">
    <testcase name="AT_2" file="t.cpp" line="8" status="run" result="skipped" time="0" timestamp="2027-01-02T12:29:29.604" classname="Bad">
      <skipped message="t.cpp:8&#x0A;needs a person"><![CDATA[t.cpp:8
needs a person]]></skipped>
    </testcase>
    <testcase name="DISABLED_AT_3" file="t.cpp" line="9" status="notrun" result="suppressed" time="0" timestamp="1970-01-01T00:00:00.000" classname="Bad" />
  </testsuite>
</testsuites>
