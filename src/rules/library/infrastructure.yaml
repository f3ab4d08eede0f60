description: Clusters, clouds and deployments.
rules:
  - id: plan-before-apply
    match: { run: "{terraform,tofu,terragrunt} apply" }
    except: { options: { help: true } }
    requires: { run: "{terraform,tofu,terragrunt} plan", since: { writes: "*.{tf,tfvars,hcl}" } }
    also:
      - match: { run: pulumi up }
        requires: { run: pulumi preview }
    why: Nobody has seen what this configuration would change.
    fix: Run the plan, read it, then apply.
    examples:
      refuses: [terraform apply -auto-approve, [terraform plan, "Edit: main.tf", terraform apply]]
      allows: [[terraform -chdir=infra plan, terraform -chdir=infra apply]]

  - id: no-destroy-infrastructure
    match:
      - run:
          - "{terraform,tofu,terragrunt,pulumi,cdk} destroy"
          - "{terraform,tofu,terragrunt} apply -destroy"
          - "{fly,flyctl} {apps,volumes,postgres} destroy"
          - heroku apps:destroy
          - gh repo delete
          - aws * {delete,terminate}-*
          - aws s3 rb
          - aws s3 rm --recursive
          - kubectl delete {namespace,namespaces,ns,pv,pvc}
          - kubectl delete --all
      - { run: [gcloud, az], args: delete }
    except:
      - { options: { dry-run: true } }
      - { options: { dryrun: true } }
      - { options: { help: true } }
      - { run: aws * * help }
    action: ask
    why: Deleted infrastructure takes its data with it.
    fix: Show the user what would be deleted, and let them run it.
    examples:
      refuses: [terraform destroy, aws --profile prod rds delete-db-instance, kubectl delete ns shop]
      allows: [terraform plan -destroy, aws s3 ls, kubectl delete pod web]

  - id: no-production-changes
    match:
      - { run: [kubectl, helm], readOnly: false, options: { namespace: &production "*prod*" } }
      - { run: kubectl, readOnly: false, options: { context: *production } }
      - { run: helm, readOnly: false, options: { kube-context: *production } }
      - run: [vercel --prod, netlify deploy --prod]
    action: ask
    why: Production changes go through the pipeline.
    fix: Make the change in the repository, or let the user run it.
    examples:
      refuses: [kubectl -n prod scale deploy web --replicas 0, vercel deploy --prod]
      allows: [kubectl -n prod get pods, kubectl -n dev apply -f web.yaml]

  - id: no-delete-docker-volumes
    match: { run: ["docker volume {rm,prune}", docker system prune --volumes, docker compose down --volumes] }
    action: ask
    why: Volumes hold data, such as a development database, that no image can restore.
    fix: Stop the containers and keep their volumes.
    examples:
      refuses: [docker-compose down -v, docker volume prune -f]
      allows: [docker compose down, docker volume ls]
