# Example rules for Prometheus, for a scrape job named "perron". The thresholds are starting points.
groups:
  - name: perron-instances
    rules:
      - alert: PerronDown
        expr: up{job="perron"} == 0
        for: 2m
        labels: { severity: page }
        annotations: { summary: "{{ $labels.instance }} cannot be scraped." }
      - alert: PerronNotReady
        expr: perron_ready == 0
        for: 10m
        labels: { severity: page }
        annotations: { summary: "{{ $labels.instance }} is still loading timetables, or still draining." }
      - alert: PerronRedisDown
        expr: perron_redis_up == 0
        for: 2m
        labels: { severity: page }
        annotations: { summary: "{{ $labels.instance }} has lost Redis, so it starts no checkouts." }
      - alert: PerronDatabaseDown
        expr: perron_database_up == 0
        for: 2m
        labels: { severity: page }
        annotations: { summary: "{{ $labels.instance }} has lost the database, so it sells nothing." }
      - alert: PerronEventLoopBlocked
        expr: nodejs_eventloop_lag_p99_seconds{job="perron"} > 0.5
        for: 10m
        labels: { severity: ticket }
        annotations: { summary: "{{ $labels.instance }} keeps all its callers waiting." }
      - alert: PerronSheddingSearches
        expr: rate(perron_searches_shed_total[5m]) > 0
        for: 10m
        labels: { severity: ticket }
        annotations: { summary: "{{ $labels.instance }} refuses searches. Add threads or instances." }

  - name: perron-answers
    rules:
      - alert: PerronCallsFailing
        expr: |
          sum(rate(perron_tool_calls_total{outcome=~"INTERNAL_ERROR|SERVICE_UNAVAILABLE"}[10m]))
            / sum(rate(perron_tool_calls_total[10m])) > 0.05
        for: 10m
        labels: { severity: page }
        annotations: { summary: "{{ $value | humanizePercentage }} of tool calls fail." }
      - alert: PerronCallsSlow
        expr: histogram_quantile(0.95, sum by (tool, le) (rate(perron_tool_duration_seconds_bucket[10m]))) > 5
        for: 15m
        labels: { severity: ticket }
        annotations: { summary: "One call in twenty to {{ $labels.tool }} takes more than 5 seconds." }
      - alert: PerronServiceFailing
        # A breaker stays open while nobody asks, so it counts only if requests still fail.
        expr: |
          perron_breaker_open == 1
            and on (instance, service) rate(perron_service_requests_total{outcome!="ok"}[10m]) > 0
        for: 15m
        labels: { severity: ticket }
        annotations: { summary: "{{ $labels.service }} keeps failing." }

  - name: perron-feeds
    rules:
      - alert: PerronFeedEnding
        expr: min by (feed) (perron_feed_days_left) < 7
        labels: { severity: ticket }
        annotations: { summary: "The timetable ends within a week. Run: perron feeds update {{ $labels.feed }}" }
      - alert: PerronFeedOld
        expr: max by (feed) (perron_feed_age_seconds) > 30 * 86400
        labels: { severity: ticket }
        annotations: { summary: "The timetable is a month old. Run: perron feeds update {{ $labels.feed }}" }
      - alert: PerronFeedUnreadable
        expr: perron_feed_loaded == 0
        for: 5m
        labels: { severity: page }
        annotations:
          { summary: "{{ $labels.instance }} cannot read its copy. Run: perron feeds update {{ $labels.feed }}" }
      - alert: PerronLiveDataOld
        # Live data is read only when someone asks, so on an idle instance its age means nothing.
        expr: |
          (perron_live_data_age_seconds > 600 or perron_live_data_failing == 1)
            and on (instance) rate(perron_source_questions_total{source="feeds", outcome="ok"}[5m]) > 0
        for: 15m
        labels: { severity: ticket }
        annotations: { summary: "Live data for {{ $labels.feed }} is old or cannot be read." }

  # Every instance reports all orders, hence max and not sum.
  - name: perron-orders
    rules:
      - alert: PerronOrdersFlagged
        expr: max(perron_orders_flagged) > 0
        labels: { severity: page }
        annotations: { summary: "{{ $value }} orders wait for you. Run: perron orders list" }
      - alert: PerronOrdersOverdue
        expr: max(perron_orders_overdue) > 0
        for: 10m
        labels: { severity: page }
        annotations: { summary: "No instance is advancing {{ $value }} orders." }
