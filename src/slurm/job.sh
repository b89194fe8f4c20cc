# The warning before the time limit reaches only this script. It has the work saved, then queues the task again.
"$@" ${shards:+--shard "$shards"} &
worker=$!
trap 'signalled=1 late=1; kill -USR1 "$worker"' USR1
trap 'signalled=1; kill -TERM "$worker"' TERM
late='' signalled=1
while [ "$signalled" ]; do
    signalled=
    wait "$worker"
    status=$?
done
if [ "$status" -gt 126 ] && [ "$late" ] && [ "${SLURM_RESTART_COUNT:-0}" -lt 500 ]; then
    scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID" && sleep 60
fi
exit "$status"
