<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testsuite name="AT-1" time="0.001087" disabled="0" errors="0" tests="1" failures="0" skipped="0" hostname="builder">
		<testcase name="starts" time="0.000520" classname="test"/>
	</testsuite>
	<testcase name="AT-2" time="0.000072" classname="test"/>
	<testcase name="AT-3" time="0.000061" classname="test"/>
	<!-- tests 4 -->
	<!-- suites 0 -->
	<!-- pass 3 -->
	<!-- fail 0 -->
	<!-- cancelled 0 -->
	<!-- skipped 0 -->
	<!-- todo 1 -->
	<!-- duration_ms 74.344604 -->
</testsuites>
