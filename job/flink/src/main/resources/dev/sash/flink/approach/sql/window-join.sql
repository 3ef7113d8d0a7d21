-- Window join. An anti join is a LEFT join without its pairs.
SELECT
    COALESCE(l.`key`, r.`key`) AS `key`,
    COALESCE(l.time_ms, r.time_ms) AS time_ms,
    l.content AS left_content,
    r.content AS right_content
FROM (SELECT * FROM TUMBLE(TABLE lefts, DESCRIPTOR(ts), ${window}, ${offset})) AS l
${side} JOIN (SELECT * FROM TUMBLE(TABLE rights, DESCRIPTOR(ts), ${window}, ${offset})) AS r
    ON l.`key` = r.`key`
    AND l.window_start = r.window_start
    AND l.window_end = r.window_end
WHERE ${wanted};
