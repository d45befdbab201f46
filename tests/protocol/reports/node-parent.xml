<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testsuite name="AT-1" time="0.001195" disabled="0" errors="0" tests="1" failures="0" skipped="0" hostname="builder">
		<testcase name="AT-1 starts" time="0.000505" classname="test"/>
	</testsuite>
	<testcase name="AT-2" time="0.000065" classname="test"/>
	<testcase name="AT-3" time="0.000067" classname="test"/>
	<!-- tests 4 -->
	<!-- suites 0 -->
	<!-- pass 3 -->
	<!-- fail 1 -->
	<!-- cancelled 0 -->
	<!-- skipped 0 -->
	<!-- todo 0 -->
	<!-- duration_ms 143.840366 -->
</testsuites>
