# Containers, clusters and deployment.

"docker, podman":
  optionsFirst: true
  values: [-H --host, -c --context, -l --log-level]
  subcommands:
    run: &container-command
      runs: elsewhere
      flags: [-i --interactive, -t --tty, -d --detach]
      values:
        - -v --volume
        - -p --publish
        - -w --workdir
        - -u --user
        - -m --memory
        - -l --label
        - -h --hostname
        - --name
        - --network --net
        - --mount
        - --entrypoint
        - --platform
        - --env-file
        - --restart
        - --add-host
        - --cap-add
        - --cap-drop
        - --cpus
        - --gpus
        - --device
        - --security-opt
        - --shm-size
        - --tmpfs
        - --pull
      options: { -e --env: variable }
      args: [text, command]
    exec: *container-command
    build: { values: [-t --tag, -f --file, --build-arg, --target, --platform] }
    "rm, rmi": { flags: [-f --force, -v --volumes] }
    "push, pull, stop, start, kill, tag, login": {}
    cp: { args: [read] }
    "ps, images, logs, inspect, version, info, stats": { readOnly: true }
    "system, volume, image, network, builder":
      flags: [-f --force, -a --all]
      subcommands: { "prune, rm, create": {}, "ls, inspect, df": { readOnly: true } }
    container:
      subcommands:
        { run: { means: docker run }, exec: { means: docker exec }, rm: { means: docker rm }, prune: {} }
    compose:
      optionsFirst: true
      values: [-f --file, -p --project-name, --env-file, --profile, --project-directory]
      subcommands:
        "run, exec": *container-command
        up: { flags: [-d --detach] }
        down: { flags: [-v --volumes] }
        "ps, logs, config": { readOnly: true }
docker-compose: { means: docker compose }

"kubectl, oc":
  flags: [-A --all-namespaces]
  values:
    - -n --namespace
    - -l --selector
    - -o --output
    - -c --container
    - --context
    - --cluster
    - --kubeconfig
    - --user
    - -s --server
  attached: [--dry-run]
  options: { -f --filename: read }
  subcommands:
    "get, describe, top, explain, version, diff, api-resources, cluster-info": { readOnly: true }
    logs: { readOnly: true, flags: [-f --follow, -p --previous], values: [--tail, --since] }
    "exec, run, debug": { runs: elsewhere, afterDashes: command }
    create: { options: { --from-env-file: read, --from-file: read } }
    "apply, delete, edit, patch, replace, scale, drain, cordon, label, annotate, cp, port-forward": {}
    rollout: { subcommands: { "status, history": { readOnly: true }, "restart, undo": {} } }
    config: { subcommands: { "view, current-context, get-contexts": { readOnly: true }, use-context: {} } }
helm:
  values: [-n --namespace, --kube-context, --set, --version, -o --output]
  options: { -f --values: read }
  subcommands:
    "install, upgrade, uninstall, rollback": {}
    "delete, del, un": { means: helm uninstall }
    "list, status, get, template, lint, history, show": { readOnly: true }
"terraform, tofu, terragrunt":
  style: single-dash
  values: [-var, -var-file, -target, -state, -replace, -backend-config]
  options: { -chdir: cwd, -out: write }
  subcommands:
    "init, plan, apply, destroy, import, fmt, taint, force-unlock": {}
    "run, run-all": { means: terragrunt }
    "validate, show, output, version": { readOnly: true }
    "state, workspace":
      { subcommands: { "list, show": { readOnly: true }, "rm, mv, push, select, delete": {} } }
pulumi:
  flags: [-y --yes]
  values: [-s --stack]
  options: { -C --cwd: cwd }
  subcommands:
    { "up, preview, destroy, refresh": {}, update: { means: pulumi up }, down: { means: pulumi destroy } }
aws:
  values: [--profile, --region, --output, --query, --endpoint-url]
  subcommands:
    s3:
      values: [--exclude, --include, --acl]
      subcommands:
        "cp, mv, sync":
          { args: [location..., into], when: [{ has: [delete], mirrors: true }, { has: [dryrun], args: [] }] }
        "rm, rb, mb": {}
        ls: { readOnly: true }
    "ec2, rds, iam, lambda, ecs, eks, dynamodb, cloudformation, s3api, secretsmanager, ssm, sts, logs":
      subcommands: {}
gcloud: { flags: [-q --quiet], values: [--project, --region, --zone, --account, --format], subcommands: {} }
gsutil:
  subcommands:
    "cp, mv, rsync": { args: [location..., into] }
    cat: { readOnly: true, args: [remote...] }
    "rm, rb": {}
    ls: { readOnly: true }
az: { values: [-g --resource-group, -n --name, --subscription, -o --output, --query], subcommands: {} }
"fly, flyctl, heroku": { values: [-a --app, -c --config, -r --region], subcommands: {} }
"vercel, netlify":
  { flags: [--prod --production, -y --yes], values: [-t --token, -S --scope], subcommands: {} }
"wrangler, firebase, railway, supabase, serverless, cdk, sam":
  { values: [-e --env, -P --project, -s --stage, --profile, --region], subcommands: {} }
ansible-playbook: { flags: [-C --check], values: [-i --inventory, -l --limit, -e --extra-vars, -t --tags] }
