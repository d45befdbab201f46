<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="(empty)"
	tests="4"
	failures="0"
	disabled="1"
	skipped="0"
	hostname=""
	time="0"
	timestamp="2027-01-02T12:29:28"
	>
	<testcase name="AT-1" classname="AT-1" time="0.00819912" status="run">
		<system-out></system-out>
	</testcase>
	<testcase name="AT-2" classname="AT-2" time="0.00446117" status="run">
		<system-out></system-out>
	</testcase>
	<testcase name="AT-3" classname="AT-3" time="0.00386344" status="run">
		<system-out></system-out>
	</testcase>
	<testcase name="later" classname="later" time="0" status="disabled">
		<system-out>Disabled</system-out>
	</testcase>
</testsuite>
