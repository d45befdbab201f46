<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="(empty)"
	tests="3"
	failures="1"
	disabled="0"
	skipped="1"
	hostname=""
	time="0"
	timestamp="2027-01-02T12:29:28"
	>
	<testcase name="AT-1" classname="AT-1" time="0.00528415" status="fail">
		<failure message=""/>
		<system-out></system-out>
	</testcase>
	<testcase name="AT-2" classname="AT-2" time="0.00443465" status="run">
		<system-out></system-out>
	</testcase>
	<testcase name="AT-3" classname="AT-3" time="0" status="notrun">
		<skipped message="Unable to find executable"/>
		<system-out>Unable to find executable: no-such-program</system-out>
	</testcase>
</testsuite>
