# Prometheus alerting rules. Every node reports the same tenant gauges, so each rule takes their max.
groups:
  - name: quayside
    rules:
      - alert: QuaysideInstanceStuck
        expr: max by (tenant) (quayside_stuck_instance_age_seconds) > 1800
        annotations:
          summary: An instance of tenant {{ $labels.tenant }} has had an open incident for 30 minutes
      - alert: QuaysideTaskUnclaimed
        expr: max by (tenant) (quayside_unclaimed_task_age_seconds) > 3600
        annotations:
          summary: Nobody has claimed a task of tenant {{ $labels.tenant }} for an hour
      - alert: QuaysideNoWorker
        expr: max by (tenant) (quayside_job_wait_seconds) > 300
        annotations:
          summary: No outside worker has taken a job of tenant {{ $labels.tenant }} for 5 minutes
      - alert: QuaysideTimersLate
        expr: max(quayside_timer_lag_seconds) > 60
        annotations:
          summary: Timers are a minute late. Is a node with the duty "workflows" running?
      - alert: QuaysideInboxLagging
        expr: max(quayside_inbox_lag_seconds) > 60
        annotations:
          summary: A message has waited a minute for intake
      - alert: QuaysideOutboxLagging
        expr: max by (tenant) (quayside_outbox_lag_seconds) > 900
        annotations:
          summary: A send of tenant {{ $labels.tenant }} has waited 15 minutes. Is sending paused?
      - alert: QuaysideSubscriberLagging
        expr: max by (tenant, subscription) (quayside_subscription_lag_events) > 1000
        for: 10m
        annotations:
          summary: The subscriber {{ $labels.subscription }} is over 1,000 events behind
      - alert: QuaysideRefusingStarts
        expr: rate(quayside_starts_refused_total[5m]) > 0
        for: 10m
        annotations:
          summary: The node {{ $labels.instance }} has been overloaded for 10 minutes
      - alert: QuaysideDown
        expr: absent(quayside_nodes)
        for: 2m
        annotations:
          summary: No node answers, or the database is away
