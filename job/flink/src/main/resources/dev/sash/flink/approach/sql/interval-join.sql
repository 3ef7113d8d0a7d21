-- Interval join. An anti join is a LEFT join without its pairs.
SELECT
    COALESCE(l.`key`, r.`key`) AS `key`,
    COALESCE(l.time_ms, r.time_ms) AS time_ms,
    l.content AS left_content,
    r.content AS right_content
FROM lefts AS l
${side} JOIN rights AS r
    ON l.`key` = r.`key`
    AND r.ts BETWEEN l.ts + ${lower} AND l.ts + ${upper}
    -- A time attribute has milliseconds. At a bound, the digits after those decide.
    AND (r.time_ms - l.time_ms > ${lower_ms} OR NANOS(r.content) >= NANOS(l.content))
    AND (r.time_ms - l.time_ms < ${upper_ms} OR NANOS(r.content) <= NANOS(l.content))
WHERE ${wanted};
