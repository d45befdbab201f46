<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="./game" errors="0" failures="0" tests="6" time="0" timestamp="2027-01-02T12:47:25Z" doctest_version="2.4.9">
    <testcase classname="t.cpp" name="AT-1" time="0" status="run"/>
    <testcase classname="t.cpp" name="AT-2/left" time="0" status="run"/>
    <testcase classname="t.cpp" name="AT-2/right" time="0" status="run"/>
    <testcase classname="t.cpp" name="AT-3" time="0" status="run"/>
  </testsuite>
</testsuites>
